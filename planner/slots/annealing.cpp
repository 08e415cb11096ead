#include "planner/slots/annealing.h"

#include <algorithm>
#include <map>
#include <set>

#include "support/ranges.h"

namespace skua::slots {
namespace {

constexpr std::size_t kMostDecisionsTimesPoints = 1'500'000;
constexpr double kNoFailure = 1e-6;
/// The temperatures, in units of the usual cost of a move.
constexpr double kHottest = 0.3;
constexpr double kColdest = 0.001;
/// The factors on the weight of a row that is broken, and of one that is kept.
constexpr double kGrowth = 1.04;
constexpr double kFading = 0.997;
/// How often the weights are adapted in one cooling.
constexpr Work kRounds = 2000;

bool undoes(const Action& one, const Action& other) {
  return !one.duration && !other.duration && one.arguments == other.arguments &&
         std::ranges::any_of(one.start.changes, [&](const Change& change) {
           return change.amount && std::ranges::any_of(other.start.changes, [&](const Change& answer) {
                    return answer.target == change.target && answer.amount == -*change.amount;
                  });
         });
}

}  // namespace

std::unique_ptr<Annealing> Annealing::make(const Task& task, const Grid& grid, const Choices& choices,
                                           double heat, Work length, std::uint64_t seed, Work& work) {
  const std::size_t count = grid.decisions.size();
  if (!can_hold(count, grid.times.size()) || !task.preferences.empty()) return nullptr;
  const std::optional<Encoding> encoding = encode_flat(task, grid, work);
  auto annealing = std::make_unique<Annealing>(grid, heat, length, seed);
  annealing->find_lanes(task);
  if (!encoding || encoding->program.is_infeasible || !annealing->read_rows(*encoding)) return nullptr;
  annealing->weigh_rows();
  annealing->choices_ = Choices(count, 0);
  for (const DecisionId id : grid.decisions.ids()) {
    for (int i = 0; i < choices[id] && annealing->change(id, 1); ++i)
      annealing->add(annealing->effects_[id], 1);
  }
  annealing->conclude(true);
  return annealing;
}

bool Annealing::can_hold(std::size_t decisions, std::size_t points) {
  return decisions * points <= kMostDecisionsTimesPoints;
}

void Annealing::find_lanes(const Task& task) {
  std::map<std::pair<ActionId, bool>, std::size_t> numbers;
  for (const DecisionId id : grid_.decisions.ids()) {
    const Decision& decision = grid_.decisions[id];
    const auto [known, is_new] = numbers.try_emplace({decision.action, decision.is_end}, lanes_.size());
    if (is_new) lanes_.emplace_back();
    places_.add({known->second, lanes_[known->second].decisions.size()});
    lanes_[known->second].decisions.push_back(id);
  }
  for (const auto& [one, lane] : numbers) {
    const auto partner = std::ranges::find_if(numbers, [&, key = one](const auto& other) {
      return key.first == other.first.first
                 ? key != other.first
                 : undoes(task.actions[key.first], task.actions[other.first.first]);
    });
    if (partner != numbers.end()) lanes_[lane].partner = partner->second;
  }
}

void Annealing::add_row(const lp::MixedProgram::Constraint& row,
                        const IdVector<lp::Column, std::optional<DecisionId>>& owners, Row added) {
  std::set<std::size_t> lanes;
  bool is_count = true;
  for (const auto& [column, factor] : row.terms) {
    const std::optional<DecisionId> owner = owners[column];
    if (!owner) continue;
    effects_[*owner].rows.emplace_back(rows_.size(), factor);
    is_count &= std::abs(factor) == 1 && lanes.size() <= 2;
    if (is_count) lanes.insert(places_[*owner].lane);
  }
  // What only says that switches alternate.
  if (added.kind == Row::Kind::eased && is_count && lanes.size() <= 2 && added.failure(0) == 0)
    added.kind = Row::Kind::strict;
  if (added.kind != Row::Kind::priced && added.failure(0) > kNoFailure) ++broken_;
  rows_.push_back(added);
}

bool Annealing::read_rows(const Encoding& encoding) {
  const lp::MixedProgram& program = encoding.program;
  IdVector<lp::Column, std::optional<DecisionId>> owners(program.columns.size());
  effects_ = IdVector<DecisionId, Effect>(grid_.decisions.size());
  most_ = IdVector<DecisionId, int>(grid_.decisions.size());
  for (const auto& [id, count] : encoding.free) {
    if (count.is_constant()) continue;
    const lp::Column column = count.terms.front().column;
    owners[column] = id;
    effects_[id].cost = program.cost.factor_of(column);
    most_[id] = static_cast<int>(program.columns[column].most);
  }
  std::set<lp::Column> slacks;
  std::set<std::tuple<double, double, double>> fingerprints;
  for (const lp::MixedProgram::Constraint& row : program.rows) {
    Row added{row};
    double fingerprint = 0;
    for (const auto& [column, factor] : row.terms) {
      fingerprint += factor * std::sqrt(static_cast<double>(index(column) + 2));
      if (owners[column]) continue;
      // Any other column must only make up for one row, at a price.
      added.weight = program.cost.factor_of(column) / factor;
      if (std::exchange(added.kind, Row::Kind::priced) == Row::Kind::priced ||
          !slacks.insert(column).second || factor < 0 || added.weight <= 0)
        return false;
    }
    if (fingerprints.emplace(fingerprint, row.least, row.most).second) add_row(row, owners, added);
  }
  return true;
}

void Annealing::weigh_rows() {
  delays_ = IdVector<DecisionId, Effect>(effects_.size());
  std::vector<std::pair<double, double>> sizes(rows_.size());
  std::pair<double, double> costs;
  const auto note = [](std::pair<double, double>& mean, double value) {
    if (std::abs(value) > 1e-9) mean = {mean.first + std::abs(value), mean.second + 1};
  };
  for (const Lane& lane : lanes_) {
    for (std::size_t rank = 0; rank + 1 < lane.decisions.size(); ++rank) {
      add(effects_[lane.decisions[rank]], -1);
      add(effects_[lane.decisions[rank + 1]], 1);
      Effect& delay = delays_[lane.decisions[rank]];
      delay.cost = cost_change_;
      double priced = 0;
      for (const std::uint32_t row : touched_) {
        if (std::abs(rows_[row].change) > 1e-9) delay.rows.emplace_back(row, rows_[row].change);
        note(sizes[row], rows_[row].change);
        priced += rows_[row].weight * std::abs(rows_[row].change);
      }
      note(costs, std::abs(delay.cost) + priced);
      conclude(false);
    }
  }
  if (costs.second > 0) usual_cost_ = costs.first / costs.second;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (rows_[i].kind != Row::Kind::priced)
      rows_[i].weight = rows_[i].first_weight =
          usual_cost_ / (sizes[i].second > 0 ? sizes[i].first / sizes[i].second : 1);
  }
}

void Annealing::add(const Effect& effect, double times) {
  cost_change_ += times * effect.cost;
  spent_ += 2 + effect.rows.size() / 3;
  for (const auto& [place, factor] : effect.rows) {
    Row& row = rows_[place];
    row.change += times * factor;
    if (!std::exchange(row.is_touched, true)) touched_.push_back(place);
  }
}

bool Annealing::change(DecisionId id, int by) {
  if (choices_[id] + by < 0 || choices_[id] + by > most_[id]) return false;
  choices_[id] += by;
  changes_.emplace_back(id, by);
  return true;
}

bool Annealing::shift(DecisionId id, std::ptrdiff_t by) {
  constexpr std::ptrdiff_t kFar = 12;
  const std::vector<DecisionId>& lane = lanes_[places_[id].lane].decisions;
  const std::size_t from = places_[id].rank;
  const std::size_t to = from + static_cast<std::size_t>(by);
  if (to >= lane.size() || !change(id, -1) || !change(lane[to], 1)) return false;
  if (std::abs(by) >= kFar) {
    add(effects_[id], -1);
    add(effects_[lane[to]], 1);
    return true;
  }
  for (std::size_t rank = std::min(from, to); rank < std::max(from, to); ++rank)
    add(delays_[lane[rank]], by > 0 ? 1 : -1);
  return true;
}

std::optional<DecisionId> Annealing::next_of_partner(DecisionId id, bool is_later) const {
  const std::optional<std::size_t> partner = lanes_[places_[id].lane].partner;
  if (!partner) return std::nullopt;
  const std::vector<DecisionId>& lane = lanes_[*partner].decisions;
  const auto is_taken = [&](DecisionId each) { return choices_[each] > 0; };
  const auto place = std::ranges::lower_bound(lane, id);
  if (is_later) {
    const auto found = std::find_if(place, lane.end(), is_taken);
    return found == lane.end() ? std::nullopt : std::optional(*found);
  }
  const auto found = std::find_if(std::make_reverse_iterator(place), lane.rend(), is_taken);
  return found == lane.rend() ? std::nullopt : std::optional(*found);
}

std::optional<DecisionId> Annealing::draw_relative(DecisionId id) {
  std::optional<DecisionId> relative;
  const bool is_later = random_.chance(0.5);
  while (const std::optional<DecisionId> next = next_of_partner(relative.value_or(id), is_later)) {
    relative = next;
    if (random_.chance(0.5)) break;
  }
  return relative;
}

std::optional<DecisionId> Annealing::draw_simultaneous(DecisionId id) {
  const std::size_t point = grid_.decisions[id].point;
  std::optional<DecisionId> drawn;
  std::size_t seen = 0;
  for (const std::size_t way : {std::size_t{1}, SIZE_MAX}) {
    for (std::size_t place = index(id) + way; place < choices_.size(); place += way) {
      const auto other = static_cast<DecisionId>(place);
      if (grid_.decisions[other].point != point) break;
      if (choices_[other] > 0 && random_.below(++seen) == 0) drawn = other;
    }
  }
  spent_ += lanes_.size() / 4;
  return drawn;
}

std::ptrdiff_t Annealing::draw_distance() {
  std::size_t reach = 1;
  while (reach < grid_.times.size() / 2 && random_.chance(0.4)) reach *= 3;
  const auto distance = static_cast<std::ptrdiff_t>(1 + random_.below(reach));
  return random_.chance(0.5) ? distance : -distance;
}

/// A pair of switches that began with this one has come or gone. Another moves to keep the time switched on.
bool Annealing::make_up_for(DecisionId id, std::ptrdiff_t points) {
  const std::optional<DecisionId> other = random_.chance(0.7) ? draw_relative(id) : std::nullopt;
  return !other || shift(*other, places_[*other].lane == places_[id].lane ? points : -points);
}

bool Annealing::propose_insertion() {
  const auto id = static_cast<DecisionId>(random_.below(choices_.size()));
  const std::optional<std::size_t> partner = lanes_[places_[id].lane].partner;
  if (!change(id, 1)) return false;
  if (partner && random_.chance(0.9)) {
    const std::vector<DecisionId>& lane = lanes_[*partner].decisions;
    const std::ptrdiff_t length = std::abs(draw_distance());
    const auto first = std::ranges::upper_bound(lane, grid_.decisions[id].point, {},
                                                [&](DecisionId each) { return grid_.decisions[each].point; });
    if (lane.end() - first < length || !make_up_for(id, length) || !change(first[length - 1], 1))
      return false;
    add(effects_[first[length - 1]], 1);
  }
  add(effects_[id], 1);
  return true;
}

bool Annealing::propose() {
  const double kind = random_.between(0, 1);
  if (taken_.empty() || kind < 0.1) return propose_insertion();
  const DecisionId id = taken_[random_.below(taken_.size())];
  const std::ptrdiff_t distance = draw_distance();
  if (kind < 0.3) return shift(id, distance);
  if (kind < 0.4) {
    const std::optional<DecisionId> next = next_of_partner(id, true);
    if (!change(id, -1) || (next && !change(*next, -1))) return false;
    if (next && !make_up_for(id, static_cast<std::ptrdiff_t>(grid_.decisions[id].point -
                                                             grid_.decisions[*next].point)))
      return false;
    if (next) add(effects_[*next], -1);
    add(effects_[id], -1);
    return true;
  }
  // Two switches of one thing move so that it is on for as long, and another may give way.
  const auto slide = [&](DecisionId one) {
    const std::optional<DecisionId> other = draw_relative(one);
    return shift(one, distance) &&
           (!other || shift(*other, places_[*other].lane == places_[one].lane ? -distance : distance));
  };
  if (kind < 0.8) return slide(id);
  const std::optional<DecisionId> neighbour = draw_simultaneous(id);
  return neighbour &&
         (kind < 0.9 ? slide(id) && slide(*neighbour) : shift(id, distance) && shift(*neighbour, distance));
}

double Annealing::rise() const {
  double total = cost_change_;
  for (const std::uint32_t place : touched_) {
    const Row& row = rows_[place];
    const double worsening = row.failure(row.value + row.change) - row.failure(row.value);
    if (row.kind == Row::Kind::strict && worsening > kNoFailure) return HUGE_VAL;
    total += row.weight * worsening;
  }
  return total;
}

void Annealing::conclude(bool accepts) {
  spent_ += 12 + touched_.size() / 2;
  for (const std::uint32_t place : touched_) {
    Row& row = rows_[place];
    if (accepts) {
      const double before = row.failure(row.value);
      const double after = row.failure(row.value += row.change);
      if (row.kind == Row::Kind::priced) {
        cost_ += row.weight * (after - before);
      } else if ((before > kNoFailure) != (after > kNoFailure)) {
        after > kNoFailure ? ++broken_ : --broken_;
      }
    }
    row.change = 0;
    row.is_touched = false;
  }
  for (const auto& [id, by] : changes_) {
    if (!accepts) {
      choices_[id] -= by;
    } else if (by > 0) {
      taken_.push_back(id);
    } else {
      *std::ranges::find(taken_, id) = taken_.back();
      taken_.pop_back();
    }
  }
  if (accepts) cost_ += cost_change_;
  if (accepts && broken_ == 0 && cost_ < best_cost_ - 1e-9 * usual_cost_) {
    best_ = choices_;
    best_cost_ = cost_;
  }
  touched_.clear();
  changes_.clear();
  cost_change_ = 0;
}

/// A weight tends to the least that keeps its row, and towards the end it only grows.
void Annealing::adapt_weights() {
  const double fading = 4 * spent_ < 3 * length_ ? kFading : 1;
  for (Row& row : rows_) {
    if (row.kind != Row::Kind::eased) continue;
    row.weight = std::clamp(row.weight * (row.failure(row.value) > kNoFailure ? kGrowth : fading),
                            row.first_weight / 30, row.first_weight * 1e4);
  }
  spent_ += rows_.size() / 2;
}

void Annealing::step(Work& work) {
  const Work before = spent_;
  const double progress = static_cast<double>(spent_) / static_cast<double>(length_);
  const double hottest = kColdest * std::pow(kHottest / kColdest, heat_);
  const double temperature = usual_cost_ * hottest * std::pow(kColdest / hottest, progress);
  while (spent_ <= before + length_ / kRounds) {
    const double by = propose() ? rise() : HUGE_VAL;
    conclude(by <= 0 || (by < 20 * temperature && random_.chance(std::exp(-by / temperature))));
  }
  adapt_weights();
  work += spent_ - before;
}

}  // namespace skua::slots
