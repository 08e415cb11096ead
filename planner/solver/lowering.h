#pragma once

#include "planner/solver/solver.h"

namespace skua::solver {

/// Searches the lowered task. Its plans are judged on the original, and all that comes back speaks of that.
Result solve_lowered(const pddl::Task& original, const Options& options, const Budget& budget);

}  // namespace skua::solver
