#pragma once

#include "planner/solver/options.h"
#include "planner/subsolvers/subsolvers.h"

namespace skua::solver {

/// Finds other plans by solving the task anew, with one step of a known plan barred or two of them swapped.
/// Each try has a solver of its own, and at most this much work for its first plan.
Made make_detours(const Setting& setting, const Options& options, Work patience);

}  // namespace skua::solver
