#pragma once

// The limits that the variables of a task keep in every valid plan.

#include "planner/slots/task.h"

namespace skua::slots {

/// Sets the holds, floors, ranges, machines and capacities, and takes away the conditions that they stand
/// for.
void find_limits(Task& task);

/// For a variable that leaks, the range in which it lies just before each of the times. Those begin at 0,
/// and include every change of a given that a process reads. Processes run until `sure_until` at least.
std::vector<Range> ranges_over_time(const Task& task, Variable variable, std::span<const double> times,
                                    double sure_until);

/// What the test of a capacity lacks when no step uses it, which does no harm.
double idle_shortfall(const Task& task, const Test& test);

}  // namespace skua::slots
