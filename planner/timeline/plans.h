#pragma once

#include "planner/pddl/plan.h"
#include "planner/timeline/step.h"

namespace skua::timeline {

/// Less the probes, but for the end. Without time, the steps follow one another.
pddl::Plan plan_of(const Task& task, const Steps& steps);
/// With the end. Empty if a step is none of the task's actions.
std::optional<Steps> steps_of(const Task& task, const pddl::Plan& plan);
Steps without_probes(const Task& task, Steps steps);

}  // namespace skua::timeline
