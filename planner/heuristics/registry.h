#pragma once

#include <string>
#include <vector>

#include "planner/heuristics/evaluator.h"

namespace skua::heuristics {

/// The evaluators that a user can choose by name.
std::vector<std::string> heuristic_names();

/// Throws std::invalid_argument for a name that is not listed.
EvaluatorSpec heuristic_named(std::string_view name);

}  // namespace skua::heuristics
