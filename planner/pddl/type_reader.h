#pragma once

#include "planner/pddl/scope.h"

namespace skua::pddl {

/// Declares the types of all the `(:types ...)` sections of a domain.
void read_types(Scope& scope, std::span<const TypedEntry> entries, Domain& domain);

}  // namespace skua::pddl
