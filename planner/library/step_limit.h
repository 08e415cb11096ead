#pragma once

#include "planner/solver/solver.h"

namespace skua::library {

/// As `solver::solve`. In a task without time, step k is at time k, so here a horizon bounds the number of
/// steps.
solver::Result solve_within_horizon(const pddl::Task& task, const solver::Options& options,
                                    const Budget& budget);

}  // namespace skua::library
