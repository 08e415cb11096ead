#pragma once

#include "planner/pddl/model.h"

namespace skua::lower {

/// Replaces each object fluent by a predicate with the value as its last argument. Where a duration depends
/// on one, the action gets a hidden parameter for the value.
void turn_object_fluents_into_relations(pddl::Task& task);

}  // namespace skua::lower
