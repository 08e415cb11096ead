#include "planner/fit/laws/linearisation.h"

#include <algorithm>
#include <cmath>

#include "planner/fit/residuals.h"
#include "planner/pddl/writer.h"

namespace skua::fitting {
namespace {

constexpr double kMostMoments = 120;
constexpr std::size_t kMomentsBetweenKicks = 6;
constexpr std::size_t kMostGroups = 180;
constexpr double kKick = 1e-4;
/// The rates are known only at the moments, so no reading is trusted beyond this share of its range.
constexpr double kFinestShare = 4e-4;

Eigen::Index at(std::size_t place) {
  return static_cast<Eigen::Index>(place);
}

double spread_of(const std::vector<double>& values) {
  return quantile(values, 0.97) - quantile(values, 0.03);
}

double spread_of(const Evidence& evidence, const Series& series) {
  std::vector<double> values;
  for (std::size_t i = series.first; i < series.last; ++i) values.push_back(evidence.rows[i].value);
  return spread_of(values);
}

}  // namespace

Linearisation::Linearisation(Replay& replay, const Evidence& evidence, const Vocabulary& vocabulary,
                             const pddl::TimeModel& time)
    : replay_(replay),
      evidence_(evidence),
      vocabulary_(vocabulary),
      end_(evidence.last_time()),
      pieces_{.adds = true} {
  const validation::World& world = replay.world();
  for (const FluentSlot slot : replay.given_values().ids()) fluents_[world.name(slot)] = slot;
  for (const validation::FactSlot slot : world.initial_facts.ids()) facts_[world.name(slot)] = slot;
  const pddl::Writer writer(world.task());
  for (const auto& [fluent, value] : world.task().problem.values) unmentioned_[writer.write(fluent)] = value;
  for (const pddl::Atom& fact : world.task().problem.facts) unmentioned_[writer.write(fact)] = 1;
  for (const Vocabulary::Target& target : vocabulary.targets)
    pieces_.fluents.push_back(fluents_.at(target.name));
  const double count =
      time.is_discrete() ? std::clamp(std::floor(end_ / time.delta), 1.0, kMostMoments) : kMostMoments;
  for (int moment = 0; moment < count; ++moment) {
    const double middle = end_ * (moment + 0.5) / count;
    pieces_.times.push_back(
        pddl::round_time(time.is_discrete() ? std::ceil(middle / time.delta) * time.delta : middle));
  }
  group_readings();
}

void Linearisation::group_readings() {
  const std::size_t most = std::clamp<std::size_t>(kMostGroups / evidence_.series.size(), 8, 90);
  for (std::size_t k = 0; k < evidence_.series.size(); ++k) {
    const Series& series = evidence_.series[k];
    const std::size_t size = (series.last - series.first + most - 1) / most;
    for (std::size_t first = series.first; first < series.last; first += size)
      groups_.push_back({k, first, std::min(series.last, first + size)});
  }
  const auto source_of = [&](const Group& group) {
    return evidence_.rows[(group.first + group.last) / 2].source;
  };
  std::ranges::sort(groups_, {}, source_of);
  for (const Group& group : groups_) probes_.push_back(replay_.probes()[source_of(group)]);
}

double Linearisation::value_of(const Vocabulary::Source& source, const validation::Facts& facts,
                               const validation::Values& values) const {
  using Kind = Vocabulary::Source::Kind;
  const auto read = [&](const std::string& name) {
    if (const auto slot = fluents_.find(name); slot != fluents_.end()) return values[slot->second];
    if (const auto slot = facts_.find(name); slot != facts_.end()) return facts[slot->second] ? 1.0 : 0.0;
    return unmentioned_.contains(name) ? unmentioned_.at(name) : pddl::kUndefined;
  };
  if (source.kind == Kind::none) return pddl::kUndefined;
  if (source.kind == Kind::truth) return 1;
  if (source.kind == Kind::fluent) return read(source.names.front());
  if (source.kind != Kind::length)
    return (read(source.names.front()) == 1) == (source.kind == Kind::fact) ? 1 : 0;
  double length = 0;
  for (const std::string& name : source.names) length = std::hypot(length, read(name));
  return length;
}

void Linearisation::note_moment(std::size_t moment, const validation::Facts& facts, validation::Values values,
                                Track& track) {
  // A nudge stands for a rate before and after it.
  for (std::size_t target = 0; target < pieces_.fluents.size(); ++target)
    courses_[target].push_back(values[pieces_.fluents[target]] +=
                               nudges_[moment * pieces_.fluents.size() + target] / 2);
  for (std::size_t i = 0; i < vocabulary_.instances.size(); ++i) {
    const std::vector<Vocabulary::Source>& sources = vocabulary_.instances[i].sources;
    for (std::size_t q = 0; q < sources.size(); ++q)
      track.values(at(i * pieces_.times.size() + moment), at(q)) = value_of(sources[q], facts, values);
  }
}

Eigen::VectorXd Linearisation::weigh(const Course& course, Track& track) const {
  std::vector<double> residuals;
  for (const Row& row : evidence_.rows) residuals.push_back(row.value - course.probed[row.source]);
  std::vector<double> noises;
  for (const Series& series : evidence_.series) noises.push_back(local_noise(series, residuals));
  track.residuals.setZero(at(groups_.size()));
  Eigen::VectorXd weights = track.residuals;
  for (std::size_t g = 0; g < groups_.size(); ++g) {
    const Series& series = evidence_.series[groups_[g].series];
    const double noise = noises[groups_[g].series];
    double sum = 0;
    double count = 0;
    for (std::size_t i = groups_[g].first; i < groups_[g].last; ++i) {
      const std::size_t reach = std::min({std::size_t{3}, i - series.first, series.last - 1 - i});
      const std::span<const double> around = std::span(residuals).subspan(i - reach, 2 * reach + 1);
      if (!(std::abs(residuals[i] - quantile({around.begin(), around.end()}, 0.5)) < kOutlying * noise))
        continue;
      sum += residuals[i];
      ++count;
    }
    if (count == 0) continue;
    weights[at(g)] = 1 / std::hypot(noise / std::sqrt(count), kFinestShare * spread_of(evidence_, series));
    track.residuals[at(g)] = sum / count * weights[at(g)];
  }
  return weights;
}

Eigen::VectorXd Linearisation::probe(const validation::Values& initial,
                                     const std::vector<double>& nudges) const {
  // A piece in which nothing is nudged would only cost time.
  Pieces pieces{{}, pieces_.fluents, true};
  std::vector<double> starts;
  for (std::size_t moment = 0; moment < pieces_.times.size(); ++moment) {
    const std::span<const double> own =
        std::span(nudges).subspan(moment * pieces.fluents.size(), pieces.fluents.size());
    if (std::ranges::count(own, 0.0) == std::ssize(own)) continue;
    pieces.times.push_back(pieces_.times[moment]);
    starts.insert(starts.end(), own.begin(), own.end());
  }
  const std::vector<double> probed = replay_.run(initial, probes_, end_, pieces, starts).probed;
  return Eigen::Map<const Eigen::VectorXd>(probed.data(), std::ssize(probed));
}

// Between kicks, and from the last before a reading up to it, the response is taken to change evenly.
void Linearisation::add_responses(std::size_t target, const Eigen::VectorXd& base, Track& track) const {
  const std::vector<double>& times = pieces_.times;
  const double size = std::max(spread_of(courses_[target]), std::abs(quantile(courses_[target], 0.5)));
  const double kick = kKick * (size > 0 ? size : 1);
  std::vector<Eigen::VectorXd> effects;
  for (std::size_t moment = 0; moment < times.size(); moment += kMomentsBetweenKicks) {
    std::vector<double> nudges = nudges_;
    nudges[moment * pieces_.fluents.size() + target] += kick;
    effects.emplace_back((probe(replay_.given_values(), nudges) - base) / kick);
    // A fluent that stands still and moves no reading is no part of this record.
    if (effects.size() == 1 && effects[0].isZero(0) && spread_of(courses_[target]) == 0) return;
  }
  Eigen::MatrixXd& response = track.responses[vocabulary_.targets[target].rate];
  const double width = end_ / static_cast<double>(times.size());
  for (std::size_t g = 0; g < probes_.size(); ++g) {
    const double read_at = probes_[g].time;
    const double at_once = probes_[g].fluent == pieces_.fluents[target] ? 1 : 0;
    for (std::size_t moment = 0; moment < times.size() && times[moment] - width / 2 < read_at; ++moment) {
      const std::size_t knot = moment / kMomentsBetweenKicks;
      const std::size_t next = (knot + 1) * kMomentsBetweenKicks;
      const bool has_next = next < times.size() && times[next] <= read_at;
      const double from = times[knot * kMomentsBetweenKicks];
      const double effect =
          times[moment] >= read_at
              ? at_once
              : std::lerp(effects[knot][at(g)], has_next ? effects[knot + 1][at(g)] : at_once,
                          (times[moment] - from) / ((has_next ? times[next] : read_at) - from));
      response(at(g), at(vocabulary_.targets[target].instance * times.size() + moment)) =
          effect * std::min(width, read_at - times[moment] + width / 2);
    }
  }
}

Track Linearisation::around(const Eigen::MatrixXd& added,
                            const std::vector<std::pair<std::string, double>>& constants) {
  const Library& library = vocabulary_.library;
  const std::size_t moments = pieces_.times.size();
  const Eigen::Index samples = at(vocabulary_.instances.size() * moments);
  nudges_.clear();
  for (std::size_t moment = 0; moment < moments; ++moment) {
    for (const Vocabulary::Target& target : vocabulary_.targets)
      nudges_.push_back(added.size() == 0 ? 0
                                          : added(at(target.instance * moments + moment), at(target.rate)) *
                                                end_ / static_cast<double>(moments));
  }
  Track track{.values = Eigen::MatrixXd::Constant(samples, std::ssize(library.quantities), pddl::kUndefined)};
  courses_.assign(pieces_.fluents.size(), {});
  Pieces watched = pieces_;
  watched.watch = [&](std::size_t moment, const validation::Facts& facts, const validation::Values& values) {
    note_moment(moment, facts, values, track);
  };
  const Eigen::VectorXd weights =
      weigh(replay_.run(replay_.given_values(), replay_.probes(), end_, watched, nudges_), track);

  const Eigen::VectorXd base = probe(replay_.given_values(), nudges_);
  track.responses.assign(library.rates.size(), Eigen::MatrixXd::Zero(base.size(), samples));
  for (std::size_t target = 0; target < pieces_.fluents.size(); ++target) add_responses(target, base, track);
  track.constants.setZero(base.size(), std::ssize(constants));
  for (std::size_t c = 0; c < constants.size(); ++c) {
    const auto& [name, scale] = constants[c];
    validation::Values initial = replay_.given_values();
    initial[fluents_.at(name)] += kKick * scale;
    track.constants.col(at(c)) = (probe(initial, nudges_) - base) / (kKick * scale);
  }
  const auto standardise = [&](Eigen::MatrixXd& rows) {
    rows =
        weights.asDiagonal() * rows.unaryExpr([](double value) { return std::isfinite(value) ? value : 0; });
  };
  std::ranges::for_each(track.responses, standardise);
  standardise(track.constants);
  return track;
}

std::vector<double> Linearisation::scales() const {
  std::vector<double> scales(vocabulary_.library.rates.size());
  for (std::size_t target = 0; target < courses_.size(); ++target) {
    double spread = spread_of(courses_[target]);
    for (const Series& series : evidence_.series) {
      if (replay_.probes()[evidence_.rows[series.first].source].fluent == pieces_.fluents[target])
        spread = spread_of(evidence_, series);
    }
    double& scale = scales[vocabulary_.targets[target].rate];
    scale = std::max({scale, spread / end_, 1e-3 * std::abs(quantile(courses_[target], 0.5)) / end_, 1e-12});
  }
  return scales;
}

}  // namespace skua::fitting
