#pragma once

#include "planner/pddl/model.h"

namespace skua::pddl {

/// Warns of each function that is used before it has a value, and says what skua makes of that.
void warn_of_undefined_values(const Task& task, const SourceFile& problem, Diagnostics& diagnostics);

}  // namespace skua::pddl
