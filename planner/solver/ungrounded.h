#pragma once

// The phases of a task with many ground operators. Subsolvers that need no grounding go first, and the task
// is grounded once they have had a part of the work that this will take, if it fits the memory.

#include "planner/solver/portfolio.h"

namespace skua::solver {

/// Whether it is large, and has not been grounded.
bool is_ungrounded(const Situation& now);
/// Whether a phase that is only worth a try may ground it.
bool is_worth_grounding(const Situation& now);

/// Those of the first phase, which go on beside the others once the task is grounded. Empty for a small task.
std::vector<Entry> ungrounded_finders(const Situation& now);

std::optional<Phase> find_plan_ungrounded(const Situation& now);
std::optional<Phase> improve_ungrounded_briefly(const Situation& now);
std::optional<Phase> improve_ungrounded(const Situation& now);

}  // namespace skua::solver
