#pragma once

// For an agent that chooses among all the plans of a small, finite space by means of its own.

#include "planner/solver/solver.h"

namespace skua::loop {

/// Given every plan, still unchecked and best first, it lists the places of those that are wanted.
using Shortlist = std::function<std::vector<std::size_t>(const std::vector<solver::Solution>&)>;

/// Lists every plan breadth-first, and keeps up to `count` of the shortlist. Only the first is validated,
/// since the agent tests the others in ways that say more of them. The task must need no step finer than 1.
solver::Result enumerate_plans(const pddl::Task& task, std::size_t count, const Shortlist& shortlist,
                               unsigned threads, const Budget& budget);

}  // namespace skua::loop
