#pragma once

#include "planner/pddl/model.h"
#include "support/diagnostic.h"

namespace skua::pddl {

/// Warns where a fluent is used before it has a value in a way that its author cannot have meant to block
/// anything. In the lenient dialect it also rewrites those places, so that they do not.
void treat_undefined_values(Task& task, const SourceFile& problem, Diagnostics& diagnostics);

}  // namespace skua::pddl
