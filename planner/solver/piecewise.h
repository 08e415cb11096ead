#pragma once

// Takes the goals a few at a time. Each piece is a small task with a solver of its own, and the whole task is
// never grounded. If there is a plan already, it goes through the goals again with more care for the cost.

#include "planner/solver/portfolio.h"

namespace skua::solver {

/// For a large task. It has no share unless plans for parts of the task could be joined.
Entry piecewise_entry(const Situation& now);

/// Puts it beside the finders of a ground task, if there are several goals and it is not among them.
void add_piecewise(const Situation& now, std::vector<Entry>& finders);

}  // namespace skua::solver
