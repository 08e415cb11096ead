#pragma once

#include "planner/heuristics/heuristic.h"

namespace skua::heuristics {

/// One for each goal fact that is wrong, plus the gap of each numeric goal that fails. Nearly free.
std::unique_ptr<Heuristic> make_goal_distance(const Context& context);

}  // namespace skua::heuristics
