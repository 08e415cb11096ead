#pragma once

// A state in the middle of a run as the initial state of a task, whose time 0 is the state's time.

#include "planner/pddl/plan.h"
#include "planner/pddl/rewriting.h"
#include "planner/validate/execution.h"

namespace skua::library {

/// The state's facts and values, the timed effects to come, and what the constraints and preferences still
/// ask, all of them in the problem. The running actions are left to the caller.
pddl::Task restate(const validation::Execution& execution);

/// Makes the metric of a restated task count what has happened. No plan ends before `earliest_end`.
void count_the_past(pddl::Task& task, const validation::Execution& execution, double elapsed,
                    double earliest_end = 0);

/// Why Euler steps that begin at this state would not go on as those of the run do, if they would not.
std::optional<std::string> discrete_mismatch(const validation::Execution& execution, double delta);

double time_until(const validation::Execution& execution, double time);

/// A condition or an effect of an action, as it is for one step.
template <class Node>
Node instance_of(const Node& node, const pddl::PlanStep& step) {
  Node instance = pddl::with_objects(node, step.arguments);
  pddl::rewrite(instance, [&](pddl::Expression& part) {
    if (part.kind == pddl::Expression::Kind::duration) part = {.number = step.duration.value_or(0)};
    if (part.kind == pddl::Expression::Kind::control) part = {.number = step.controls[index(part.control)]};
  });
  return instance;
}

}  // namespace skua::library
