#pragma once

// From a plan that may no longer hold to a valid one, by the cheapest means that works.

#include "planner/repair/changes.h"
#include "planner/solver/solver.h"

namespace skua::repair {

enum class Means {
  kept,       ///< The old plan is valid.
  retimed,    ///< It has the same steps, with other times, durations or control values.
  repaired,   ///< Some steps were dropped or added.
  replanned,  ///< It was planned afresh.
};

/// `means` and `changes` are set only if it is solved.
struct Result : solver::Result {
  Means means = Means::kept;
  Changes changes{};
};

struct Effort {
  /// After about this much work in all it gives up, with the status `exhausted`.
  Work most = SIZE_MAX;
  bool may_replan = true;
};

/// A valid plan is returned as it is. Throws as `solver::solve` does.
Result repair(const pddl::Task& task, const pddl::Plan& old, const solver::Options& options = {},
              const Effort& effort = {}, const Budget& budget = Budget());

}  // namespace skua::repair
