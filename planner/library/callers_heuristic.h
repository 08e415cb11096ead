#pragma once

// A user's own estimate, as an evaluator like any of ours. The arguments must outlive the search.

#include <skua/planner.h>
#include <skua/task.h>

#include "planner/heuristics/evaluator.h"

namespace skua::library {

/// For a function that asks about a state in PDDL text.
heuristics::EvaluatorSpec callers_heuristic(const Task& task, const Heuristic& heuristic);
/// For a function that asks with the objects of a World.
heuristics::EvaluatorSpec callers_heuristic(const pddl::Task& task,
                                            const std::function<double(const State&)>& estimate);

}  // namespace skua::library
