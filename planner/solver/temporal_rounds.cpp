// The solver's part in the temporal search.

#include <algorithm>
#include <cmath>
#include <set>

#include "planner/solver/solver_run.h"

namespace skua::solver {

bool Solver::follow(const TemporalStrategy& strategy) {
  if (options_.on_strategy) options_.on_strategy(describe(strategy));
  result_.statistics.delta = options_.time.delta;
  std::set<ground::Encoding> exhausted;
  const auto is_settled_by = [&](const TemporalPhase& phase, double scale) {
    if (exhausted.contains(phase.encoding)) return false;
    if (phase.encoding == ground::Encoding::clocks) return try_hybrid_system(phase.effort * scale);
    if (run_temporal_phase(phase, scale) == Ending::exhausted) exhausted.insert(phase.encoding);
    return !plans_.empty() || work_left() == 0;
  };
  const bool is_settled = std::ranges::any_of(
      strategy.opening, [&](const TemporalPhase& phase) { return is_settled_by(phase, 1); });
  if (strategy.round.empty()) return false;
  if (is_settled) return true;
  for (int round = 0;; ++round) {
    for (const TemporalPhase& phase : strategy.round) {
      if (exhausted.size() == 2) return false;
      // Another encoding takes another grounding, which is not worth it before the usual one has had a
      // while.
      const bool is_due = phase.encoding == ground::Encoding::compressed || round > 1 || !exhausted.empty();
      if (is_due && is_settled_by(phase, std::pow(strategy.growth, round))) return true;
    }
  }
}

std::size_t Solver::expansions_for(double effort) const {
  constexpr double kLeastExpansions = 12;
  constexpr double kOverheadInActions = 300;
  const double share = effort / (static_cast<double>(grounded().actions.size()) + kOverheadInActions);
  return std::min(work_left(), static_cast<std::size_t>(std::min(kLeastExpansions + share, 1e15)));
}

Solver::Ending Solver::run_temporal_phase(const TemporalPhase& temporal, double scale) {
  if (temporal.encoding != encoding_) {
    ground_as(temporal.encoding);
    symmetries_ = ground::find_symmetries(task_, grounded(), budget_);
  }
  Phase phase{temporal.stage, true};
  phase.stage.prunes_by_cost &= prepared_->cost_never_falls();
  phase.stage.patience = expansions_for(temporal.effort * scale);
  return run_phase(phase);
}

bool Solver::try_hybrid_system(double effort) {
  constexpr std::size_t kMostActionsForClocks = 5000;
  if (grounded().actions.size() > kMostActionsForClocks) return false;
  const Options given = options_;
  options_.max_expansions = result_.statistics.expanded + expansions_for(effort);
  prepare();
  find_plans();
  const bool is_settled = !plans_.empty() || work_left() > 0;
  options_.max_expansions = given.max_expansions;
  if (!is_settled) options_.time = given.time;
  return is_settled;
}

}  // namespace skua::solver
