#include "planner/repair/changes.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace skua::repair {
namespace {

using Occurrences = std::vector<pddl::PlanStep>;

/// Takes steps out of the longer list until it is as short as the other, and leaves those that are nearest in
/// time to their partners.
void take_surplus(Occurrences& longer, const Occurrences& shorter, std::vector<pddl::PlanStep>& surplus) {
  Occurrences paired;
  for (std::size_t i = 0; i < longer.size(); ++i) {
    const std::size_t wanted = shorter.size() - paired.size();
    const auto distance = [&](std::size_t place) {
      return std::abs(longer[place].time - shorter[paired.size()].time);
    };
    const bool is_paired = wanted > 0 && (wanted == longer.size() - i || distance(i) <= distance(i + 1));
    (is_paired ? paired : surplus).push_back(longer[i]);
  }
  longer = std::move(paired);
}

bool is_shifted(const pddl::PlanStep& before, const pddl::PlanStep& after, bool has_time) {
  const auto differ = [](double one, double other) { return std::abs(one - other) > pddl::kTimeTolerance; };
  return (has_time && differ(before.time, after.time)) ||
         differ(before.duration.value_or(0), after.duration.value_or(0)) || before.controls != after.controls;
}

}  // namespace

Changes changes_between(const pddl::Plan& before, const pddl::Plan& after, bool has_time) {
  std::map<std::pair<std::string, pddl::Binding>, std::pair<Occurrences, Occurrences>> by_action;
  for (const pddl::PlanStep& step : before.steps)
    by_action[{step.action, step.arguments}].first.push_back(step);
  for (const pddl::PlanStep& step : after.steps)
    by_action[{step.action, step.arguments}].second.push_back(step);
  Changes changes;
  for (auto& [action, both] : by_action) {
    auto& [was, is] = both;
    std::ranges::stable_sort(was, {}, &pddl::PlanStep::time);
    std::ranges::stable_sort(is, {}, &pddl::PlanStep::time);
    was.size() > is.size() ? take_surplus(was, is, changes.dropped) : take_surplus(is, was, changes.added);
    for (std::size_t i = 0; i < was.size(); ++i) {
      if (is_shifted(was[i], is[i], has_time)) changes.shifted.push_back({was[i], is[i]});
    }
  }
  std::ranges::stable_sort(changes.dropped, {}, &pddl::PlanStep::time);
  std::ranges::stable_sort(changes.added, {}, &pddl::PlanStep::time);
  std::ranges::stable_sort(changes.shifted, {}, [](const Changes::Shift& shift) { return shift.after.time; });
  return changes;
}

}  // namespace skua::repair
