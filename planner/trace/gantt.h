#pragma once

#include "planner/trace/svg.h"
#include "planner/validate/trace.h"

namespace skua::validation {

/// Draws the happenings of a trace, from `y` down, and moves `y` past them. A short plan has a row for each
/// ground action. A long one has a row for each main object, such as a robot, and a colour for each kind of
/// action.
std::string draw_gantt(const Trace& trace, TimeScale scale, double& y);

}  // namespace skua::validation
