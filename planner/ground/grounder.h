#pragma once

#include "planner/ground/task.h"
#include "support/budget.h"

namespace skua::ground {

enum class Keep {
  relevant,   ///< Only what can bear on the goal or the metric.
  reachable,  ///< Every operator that may fire, and every variable that it changes.
};

struct Options {
  /// The grid on which durations are chosen, for the few actions that must know theirs at the start.
  double delta = 1;
  Keep keep = Keep::relevant;
};

/// Throws Stopped at a limit of the budget, and InputError if the task is too large to ground.
Task ground(const pddl::Task& lifted, const Options& options = {}, const Budget& budget = Budget());

}  // namespace skua::ground
