#include "planner/validate/rate_choice.h"

#include <algorithm>

#include "planner/pddl/faults.h"
#include "planner/validate/sliding.h"
#include "support/ranges.h"

namespace skua::validation {

Moment::Moment(Execution& execution, const RateChoice& choice, const std::vector<const Test*>& boundaries)
    : lookahead(choice.rates, execution.values_to_try()),
      now(execution.judge().deriving(execution.world.derivations, choice.derivations)),
      after(now) {
  const auto leaning = [&](int side) {
    const auto departure = [this, &boundaries, side](const Test& test) -> std::optional<int> {
      for (const Test* boundary : boundaries) {
        if (const int sign = alignment(*boundary, test); sign != 0) return sign * side;
      }
      return lookahead.departure(test);
    };
    return now.just_after(departure).deriving(execution.world.derivations, choice.derivations);
  };
  after = leaning(0);
  if (boundaries.empty()) return;
  above = leaning(1);
  below = leaning(-1);
}

bool Source::is_wanted(const Judge& judge) const {
  return std::ranges::all_of(conditions, [&](const Test* test) { return judge.holds(*test); }) &&
         (process == nullptr || find_undefined(process->change, judge) == nullptr);
}

bool Source::is_wanted_after(const Moment& moment) const {
  return moment.above && moment.below ? is_wanted(*moment.above) || is_wanted(*moment.below)
                                      : is_wanted(moment.after);
}

void RateChoice::list_sources() {
  const Watchlist& watchlist = execution_.watchlist();
  affected = execution_.affected_by_flow();
  derivations = execution_.places_of(watchlist.with_role(Role::derivation, affected));
  sources.clear();
  for (const Watcher watcher : watchlist.with_role(Role::process, affected)) {
    const Rule& process = watchlist.rule(watcher);
    add_sources(&process, {&process.condition}, process.change);
  }
  for (const Watcher activity : watchlist.with_role(Role::activity, affected))
    add_sources(nullptr, {}, *watchlist.flow(activity));
}

void RateChoice::add_sources(const Rule* process, std::vector<const Test*> conditions, const Change& change) {
  conditions.push_back(&change.condition);
  if (!change.numeric.empty()) sources.push_back({process, conditions, &change});
  for (const Change& part : change.conditional) add_sources(process, conditions, part);
}

bool RateChoice::is_followed(const Test& comparison) const {
  return std::ranges::any_of(boundaries,
                             [&](const Test* boundary) { return alignment(*boundary, comparison) != 0; });
}

void RateChoice::fail() const {
  if (culprit_->process == nullptr) throw Failure("a conditional rate switches on and off endlessly");
  throw Failure(pddl::process_chatters_message(execution_.world.name(*culprit_->process)),
                culprit_->process->schema);
}

std::vector<const Test*> RateChoice::comparisons_of(const Source& source) const {
  std::vector<const Test*> comparisons;
  for (auto test = source.conditions.rbegin(); test != source.conditions.rend(); ++test)
    append(comparisons, execution_.world.leaves_behind(**test));
  std::erase_if(comparisons, [](const Test* leaf) { return leaf->kind != Test::Kind::comparison; });
  return comparisons;
}

std::optional<std::size_t> RateChoice::boundary_of(const Source& source) const {
  std::optional<std::size_t> found;
  const auto note = [&](const Test& leaf) {
    for (std::size_t i = 0; i < boundaries.size(); ++i) {
      if (alignment(*boundaries[i], leaf) == 0) continue;
      // On two boundaries at once, the share of the time in which it runs is not determined.
      if (found.value_or(i) != i) fail();
      found = i;
    }
  };
  for (const Test* leaf : comparisons_of(source)) note(*leaf);
  return found;
}

std::optional<std::size_t> RateChoice::collect_rates() {
  constexpr double kMargin = 1e-7;
  rates.clear();
  weighed_.clear();
  limits.clear();
  std::vector<SidedRate> sided;
  for (const Source& source : sources) {
    if (!source.is_on) continue;
    const std::optional<std::size_t> boundary = boundaries.empty() ? std::nullopt : boundary_of(source);
    for (const NumericChange& rate : source.change->numeric)
      sided.push_back({&rate, source.is_above ? boundary : std::nullopt, source.is_above.value_or(false)});
  }
  const std::optional<std::vector<Number>> shares = solve_shares(boundaries, sided, execution_.values());
  if (!shares) return boundaries.size() - 1;
  for (const SidedRate& each : sided)
    rates.push_back(each.boundary ? &weighed_.emplace_back(weighed(each, (*shares)[*each.boundary]))
                                  : each.rate);
  for (std::size_t i = 0; i < shares->size(); ++i) {
    if (!(std::abs((*shares)[i].in(execution_.values()) - 0.5) <= 0.5 + kMargin)) return i;
    limits.push_back({.kind = Test::Kind::comparison,
                      .comparison = pddl::Comparison::greater_equal,
                      .sides = {(*shares)[i], {}}});
    limits.push_back({.kind = Test::Kind::comparison,
                      .comparison = pddl::Comparison::less_equal,
                      .sides = {(*shares)[i], {.value = 1}}});
  }
  return std::nullopt;
}

// A source that would at once falsify its own condition stays off.
bool RateChoice::correct(const Moment& moment) {
  bool has_changed = false;
  for (Source& source : sources) {
    if (source.is_suppressed) continue;
    const bool is_above = moment.above && source.is_wanted(*moment.above);
    const bool is_below = moment.below && source.is_wanted(*moment.below);
    source.is_above = is_above != is_below ? std::optional(is_above) : std::nullopt;
    if (source.is_on == source.is_wanted_after(moment)) continue;
    source.is_suppressed = source.is_on;
    source.is_on = !source.is_on;
    has_changed = true;
  }
  return has_changed;
}

const Test* RateChoice::find_chatter() {
  Moment moment(execution_, *this, boundaries);
  const Test* found = nullptr;
  const auto note = [&](const Test& leaf) {
    if (!is_followed(leaf) && moment.lookahead.departure(leaf).value_or(0) != 0) found = &leaf;
  };
  for (const Source& source : sources) {
    if (!source.is_suppressed || !source.is_wanted_after(moment)) continue;
    for (const Test* leaf : comparisons_of(source)) note(*leaf);
    if (found == nullptr) continue;
    culprit_ = &source;
    return found;
  }
  return find_standoff();
}

// With both sides' processes off, the state may rest on the boundary, so that nothing seems to chatter.
const Test* RateChoice::find_standoff() {
  if (std::ranges::count(sources, true, &Source::is_suppressed) < 2) return nullptr;
  const Test* found = nullptr;
  const auto try_boundary = [&](const Test& leaf) {
    if (found != nullptr || is_followed(leaf)) return;
    const std::vector<const Test*> alone{&leaf};
    Moment moment(execution_, *this, alone);
    const auto runs_only_on = [&](const std::optional<Judge>& side, const std::optional<Judge>& other) {
      return side && other && std::ranges::any_of(sources, [&](const Source& source) {
               return source.is_suppressed && source.is_wanted(*side) && !source.is_wanted(*other);
             });
    };
    if (moment.lookahead.departure(leaf) && runs_only_on(moment.above, moment.below) &&
        runs_only_on(moment.below, moment.above))
      found = &leaf;
  };
  for (const Source& source : sources) {
    if (!source.is_suppressed || found != nullptr) continue;
    culprit_ = &source;
    for (const Test* leaf : comparisons_of(source)) try_boundary(*leaf);
  }
  return found;
}

void RateChoice::choose() {
  boundaries.clear();
  list_sources();
  for (Source& source : sources) source.is_on = source.is_wanted(execution_.judge());
  for (std::size_t changes = 0;; ++changes) {
    std::optional<std::size_t> lost = collect_rates();
    while (!lost && correct(Moment(execution_, *this, boundaries))) lost = collect_rates();
    const Test* const chatter = lost ? nullptr : find_chatter();
    if (!lost && chatter == nullptr) return;
    if (changes > 4 * sources.size()) fail();
    lost ? void(boundaries.erase(boundaries.begin() + static_cast<std::ptrdiff_t>(*lost)))
         : boundaries.push_back(chatter);
    for (Source& source : sources) source.is_suppressed = false;
    correct(Moment(execution_, *this, boundaries));
    for (Source& source : sources) source.is_suppressed = false;
  }
}

}  // namespace skua::validation
