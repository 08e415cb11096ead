#pragma once

// Other validators apply the timed effects that follow a plan's last action before they test the goal. A plan
// whose goal outlasts them is valid under both readings.

#include "planner/pddl/plan.h"

namespace skua::solver {

/// The same task, except that its goal must hold once every timed effect has happened.
pddl::Task with_lasting_goal(pddl::Task task);

/// The plan without the wait that follows its last action.
pddl::Plan without_last_wait(pddl::Plan plan);

}  // namespace skua::solver
