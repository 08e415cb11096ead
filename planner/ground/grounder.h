#pragma once

#include <functional>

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
  /// Two states may be taken for one only if the cheaper stays the cheaper whatever follows.
  bool ranks_plans = false;
  /// Null for that of the task itself.
  pddl::Precision* precision = nullptr;
  /// Told of each fluent without an initial value that an operator or the goal needs. If this is set,
  /// operators that lack a value in a static table are looked at too.
  std::function<void(const Instance& fluent, std::string_view reader)> on_valueless = nullptr;
};

/// Throws Stopped at a limit of the budget, and InputError if the task is too large to ground.
Task ground(const pddl::Task& lifted, const Options& options = {}, const Budget& budget = Budget());

}  // namespace skua::ground
