#pragma once

#include <skua/planner.h>

#include "planner/heuristics/heuristic.h"

namespace skua::library {

/// Lets the caller's estimate ask about a state by name. The arguments must outlive it.
std::unique_ptr<heuristics::Heuristic> make_callers_heuristic(
    const pddl::Task& task, const ground::Task& ground, const std::function<double(const State&)>& estimate);

}  // namespace skua::library
