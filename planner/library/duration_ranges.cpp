#include "planner/library/duration_ranges.h"

#include <algorithm>

#include <fmt/format.h>
#include <skua/common.h>

#include "planner/slack/durations.h"
#include "support/text.h"

namespace skua::library {
namespace {

void check_takes_range(const pddl::Domain& domain, const std::string& name) {
  const auto action = std::ranges::find(domain.durative_actions, name, &pddl::Schema::name);
  if (action != domain.durative_actions.end()) {
    if (slack::has_fixed_duration(*action)) return;
    throw Error(fmt::format("'{}' takes no range of durations, since the plan chooses its duration", name));
  }
  if (std::ranges::count(domain.actions, name, &pddl::Schema::name) > 0)
    throw Error(fmt::format("'{}' takes no range of durations, since it takes no time", name));
  std::vector<std::string> known;
  for (const pddl::DurativeAction& each : domain.durative_actions) known.push_back(each.name);
  throw Error(fmt::format("a range of durations is given for '{}', but the domain has no such action{}", name,
                          suggestion(name, known)));
}

}  // namespace

DurationRanges checked_ranges(const pddl::Task& task, const DurationRanges& ranges) {
  constexpr double kMostFactor = 1000;
  DurationRanges checked;
  for (const auto& [written, range] : ranges) {
    const std::string name = lower_case(written);
    if (!(range.least > 0 && range.least <= range.most && range.most <= kMostFactor)) {
      throw Error(fmt::format(
          "the durations of '{}' need factors with 0 < least <= most <= {}, such as 1 and 1.3, not {} and {}",
          name, kMostFactor, range.least, range.most));
    }
    if (name != "*") check_takes_range(task.domain, name);
    if (!checked.emplace(name, range).second)
      throw Error(fmt::format("two ranges of durations are given for '{}'", name));
  }
  if (const auto others = checked.extract("*")) {
    for (const pddl::DurativeAction& action : task.domain.durative_actions) {
      if (slack::has_fixed_duration(action)) checked.emplace(action.name, others.mapped());
    }
  }
  return checked;
}

slack::Ranges inner_ranges(const pddl::Task& task, const DurationRanges& ranges) {
  slack::Ranges inner;
  for (const auto& [action, range] : checked_ranges(task, ranges)) inner[action] = {range.least, range.most};
  return inner;
}

}  // namespace skua::library
