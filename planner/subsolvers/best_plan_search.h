#pragma once

// The subsolver for a task without time, whose estimates never overrate the cost that is left.

#include "planner/subsolvers/subsolvers.h"

namespace skua::solver {

/// Whether the task has no time, and a linear cost that never falls.
bool has_admissible_estimates(const model::Grounding& source);

/// A* under the best cost, which reports its bound as that rises. It ends at once unless the grounding that
/// ranks plans has admissible estimates.
Made make_best_plan_search(const Setting& setting);

}  // namespace skua::solver
