#include "planner/slack/latitude.h"

#include <algorithm>

#include "planner/pddl/duration_rounding.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/usage.h"
#include "planner/slack/durations.h"

namespace skua::slack {
namespace {

bool duration_follows_state(const pddl::DurativeAction& action, const pddl::Usage& usage) {
  bool follows = false;
  for (const pddl::DurationBound& bound : action.duration) {
    follows |= !bound.lookups.empty();
    pddl::for_each_part(bound.value, [&](const pddl::Expression& part) {
      follows |=
          part.kind == pddl::Expression::Kind::fluent && !usage.functions[part.fluent.symbol].is_static();
    });
  }
  return follows;
}

}  // namespace

Latitude::Latitude(const pddl::Task& given, const pddl::TimeModel& rules, double most, const Ranges& ranges)
    : task(given),
      time(rules),
      slack(most),
      has_ranges(std::ranges::any_of(ranges, [](const auto& each) { return each.second != Range{}; })),
      lenient(given) {
  const pddl::Usage usage(task);
  for (pddl::DurativeAction& action : lenient.domain.durative_actions) {
    if (!has_fixed_duration(action)) continue;
    const auto known = ranges.find(action.name);
    const bool has_range = known != ranges.end();
    const Play play{true, has_range ? known->second : Range{}, !has_range && slack > 0,
                    duration_follows_state(action, usage)};
    plays_[action.name] = play;
    if (play.end_moves || play.range != Range{}) {
      const double longest = std::max(1.0, play.range.most);
      widen_durations(action, std::min(1.0, play.range.least), longest,
                      (play.end_moves ? 2 * slack : 0) + longest * pddl::kDurationRounding);
    }
  }
}

Latitude::Play Latitude::play_of(const pddl::PlanStep& step) const {
  const auto known = plays_.find(step.action);
  return known != plays_.end() && step.duration ? known->second : Play{};
}

double Latitude::reach(const pddl::Plan& plan) const {
  double widest = 0;
  for (const pddl::PlanStep& step : plan.steps) {
    const Range range = play_of(step).range;
    widest = std::max(widest,
                      (std::max(1.0, range.most) - std::min(1.0, range.least)) * step.duration.value_or(0));
  }
  return pddl::round_time(slack + widest / 4);
}

}  // namespace skua::slack
