#pragma once

// Plans that stay valid when their steps are a little early or late. docs/acting.md says what is checked.

#include "planner/slack/jitter.h"
#include "planner/solver/solver.h"

namespace skua::slack {

struct Result : solver::Result {
  /// If there are plans but none that has the slack: the one that fared best, and how.
  std::optional<std::pair<pddl::Plan, Survival>> best_brittle = std::nullopt;
};

/// The aim must be `first` or `good`, for one plan.
Result solve(const pddl::Task& task, double slack, std::uint64_t seed, const solver::Options& options,
             const Budget& budget);

}  // namespace skua::slack
