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
void count_the_past(pddl::Task& task, const validation::Violations& by_steps, double elapsed,
                    double earliest_end = 0);

/// What is left of a running action.
struct Remainder {
  pddl::DurativeAction action;  ///< With its objects and control values put in.
  double elapsed = 0;
  double left = 0;
  // The bounds on `left`.
  double shortest = 0;
  double longest = 0;
};

/// Gives the task an action for each, which every plan must start before `window`, and returns their steps.
/// The task has time afterwards, even if there are none.
std::vector<pddl::PlanStep> add_resumptions(pddl::Task& task, std::vector<Remainder> remainders,
                                            double window);
std::string resumption_name(std::size_t place, std::string_view action);
bool is_resumption(const pddl::PlanStep& step);

/// Whether it has a condition on the start of its action, or on all the while.
bool reads_the_past(const pddl::Effect& effect);

/// Why Euler steps that begin at this state would not go on as those of the run do, if they would not.
std::optional<std::string> discrete_mismatch(const validation::Execution& execution, double delta);

double time_until(const validation::Execution& execution, double time);

/// An action or a part of one, as it is for one step. Without a duration, `?duration` stays.
template <class Node>
Node instance_of(const Node& node, const pddl::PlanStep& step) {
  Node instance = pddl::with_objects(node, step.arguments);
  pddl::rewrite(instance, [&](pddl::Expression& part) {
    if (part.kind == pddl::Expression::Kind::duration && step.duration) part = {.number = *step.duration};
    if (part.kind == pddl::Expression::Kind::control) part = {.number = step.controls[index(part.control)]};
  });
  return instance;
}

}  // namespace skua::library
