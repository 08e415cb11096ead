#include "planner/slack/durations.h"

#include <algorithm>
#include <utility>

namespace skua::slack {
namespace {

pddl::Expression combined(pddl::Expression value, pddl::Operation operation, double number) {
  return {.kind = pddl::Expression::Kind::operation,
          .operation = operation,
          .operands = {std::move(value), {.number = number}}};
}

}  // namespace

bool has_fixed_duration(const pddl::DurativeAction& action) {
  return std::ranges::any_of(action.duration, [](const pddl::DurationBound& bound) {
    return bound.comparison == pddl::Comparison::equal && bound.read_at == pddl::Endpoint::start;
  });
}

pddl::Task with_durations_scaled(pddl::Task task, const std::map<std::string, double>& factors) {
  for (pddl::DurativeAction& action : task.domain.durative_actions) {
    const auto factor = factors.find(action.name);
    if (factor == factors.end() || factor->second == 1 || !has_fixed_duration(action)) continue;
    for (pddl::DurationBound& bound : action.duration)
      bound.value = combined(std::move(bound.value), pddl::Operation::multiply, factor->second);
  }
  return task;
}

void widen_durations(pddl::DurativeAction& action, double least, double most, double margin) {
  for (const pddl::DurationBound& bound : std::exchange(action.duration, {})) {
    const auto add = [&](pddl::Comparison comparison, double factor, double offset) {
      const pddl::Expression scaled = combined(bound.value, pddl::Operation::multiply, factor);
      action.duration.push_back(
          {comparison, combined(scaled, pddl::Operation::add, offset), bound.read_at, bound.lookups});
    };
    if (bound.comparison >= pddl::Comparison::equal) add(pddl::Comparison::greater_equal, least, -margin);
    if (bound.comparison <= pddl::Comparison::equal) add(pddl::Comparison::less_equal, most, margin);
  }
}

}  // namespace skua::slack
