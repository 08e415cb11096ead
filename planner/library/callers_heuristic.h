#pragma once

// A user's own estimate, as an evaluator like any of ours.

#include <skua/task.h>

#include "planner/heuristics/evaluator.h"

namespace skua::library {

/// `planned` is the task that the solver is given. The arguments must outlive the search.
heuristics::EvaluatorSpec callers_heuristic(const Task& task, const pddl::Task& planned,
                                            const Heuristic& heuristic);

}  // namespace skua::library
