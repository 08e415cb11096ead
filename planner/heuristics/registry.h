#pragma once

#include <string>
#include <vector>

#include "planner/heuristics/heuristic.h"

namespace skua::heuristics {

std::vector<std::string> heuristic_names();

/// Throws std::invalid_argument for a name that is not listed.
HeuristicFactory heuristic_named(std::string_view name);

}  // namespace skua::heuristics
