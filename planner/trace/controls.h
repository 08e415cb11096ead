#pragma once

#include "planner/pddl/plan.h"
#include "planner/validate/trace.h"

namespace skua::validation {

/// Gives each control parameter of a durative step a column, such as `?rate of (charge r1)`, which has a
/// value while the action runs. Of two such steps that overlap, it shows the later.
void add_controls(const pddl::Task& task, const pddl::Plan& plan, Trace& trace);

}  // namespace skua::validation
