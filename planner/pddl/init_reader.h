#pragma once

#include "planner/pddl/scope.h"

namespace skua::pddl {

/// Reads the `(:init ...)` sections into the facts, values and timed effects of the task's problem.
void read_initial_state(Scope& scope, std::span<const Syntax* const> sections, Task& task);

}  // namespace skua::pddl
