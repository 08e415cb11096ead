#pragma once

// Plans that stay valid when their steps are a little early or late, and for any durations within ranges.
// docs/acting.md says what is checked.

#include "planner/slack/jitter.h"
#include "planner/solver/solver.h"

namespace skua::slack {

struct Result : solver::Result {
  /// If there are plans but none that holds: the one that fared best, and how.
  std::optional<std::pair<pddl::Plan, Survival>> best_brittle = std::nullopt;
  /// The plan has the slack only if each duration without a range is exact.
  bool needs_exact_durations = false;
  /// It may fail if several steps are off by more than `kNearShare` of the slack at once.
  bool fails_at_limits = false;
};

/// The factors with which the first search runs, so the closest plan of a search that fails has these.
std::map<std::string, double> longest_of(const Ranges& ranges);

/// The aim must be `first` or `good`, for one plan. The result is up to date whenever `on_plan` is called.
void solve(const pddl::Task& task, double slack, const Ranges& ranges, const solver::Options& options,
           const Budget& budget, Result& result);

}  // namespace skua::slack
