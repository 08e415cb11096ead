#pragma once

#include "planner/ground/task.h"
#include "planner/pddl/plan.h"

namespace skua::schedule {

/// The steps of a plan for a task with clocks and no events, with the same durations, at their earliest
/// times. Empty unless that ends sooner. With continuous change it may not be valid, so the caller must
/// validate it.
std::optional<pddl::Plan> reschedule(const ground::Task& task, const pddl::Plan& plan, double epsilon);

}  // namespace skua::schedule
