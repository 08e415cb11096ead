#pragma once

#include "planner/heuristics/evaluator.h"

namespace skua::heuristics {

/// How far each part of the goal is from holding, added up. It ignores the actions, and costs next to
/// nothing.
EvaluatorSpec goal_distance();

}  // namespace skua::heuristics
