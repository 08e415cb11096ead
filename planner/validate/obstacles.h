#pragma once

#include <string>

#include "planner/validate/execution.h"

namespace skua::validation {

/// For a test that has never held: what would make it true, what that lacks in the execution's present state,
/// and so on for a few links. Each clause starts with a semicolon.
std::string describe_obstacles(World& world, const Test& test, const Execution& execution);

}  // namespace skua::validation
