#pragma once

#include "planner/heuristics/evaluator.h"

namespace skua::heuristics {

/// Counts the facts that every plan must make true and the path has not, as LAMA does, with those that it has
/// lost again although they are still needed. Without a path, only the state says which are reached.
EvaluatorSpec landmarks();

}  // namespace skua::heuristics
