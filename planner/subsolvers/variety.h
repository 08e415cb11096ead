#pragma once

// Whether two plans are worth showing side by side.

#include "planner/pddl/plan.h"

namespace skua::solver {

/// Whether they are one action with the same objects.
inline bool is_same_action(const pddl::PlanStep& one, const pddl::PlanStep& other) {
  return one.arguments == other.arguments && one.action == other.action;
}

/// Whether they have the same actions in the same order, whatever their times, durations and control values.
/// Two steps that all but coincide in both plans have no order.
bool are_alike(const pddl::Plan& one, const pddl::Plan& other);

/// Whether the plan takes all the actions of `core` in their order, and perhaps others between them.
bool includes(const pddl::Plan& plan, const pddl::Plan& core);

}  // namespace skua::solver
