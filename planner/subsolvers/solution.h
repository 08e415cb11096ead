#pragma once

#include <cmath>

#include "planner/pddl/plan.h"
#include "planner/search/statistics.h"

namespace skua::solver {

using search::Statistics;

inline constexpr double kFinestDelta = 1e-6;

/// A further search that is only worth a try gets a few times the expansions that were made so far.
std::size_t extra_expansions(const Statistics& statistics);

/// A plan that the validator has accepted, for the task as the user wrote it.
struct Solution {
  pddl::Plan plan;
  std::optional<double> metric;
  /// The time of a timed effect after the plan's end that leaves the goal false, if there is one.
  std::optional<double> undone_at = std::nullopt;
  pddl::Violated violated{};
};

/// How far a cost or a metric may be from the best, as a share of itself. It is infinite for a cost of 0 that
/// the bound has not met.
inline double relative_gap(double cost, double bound) {
  if (!std::isfinite(cost)) return HUGE_VAL;
  return cost == bound ? 0 : std::abs(cost - bound) / std::abs(cost);
}

/// Which of two plans is the better.
struct Ranking {
  /// A plan with a lower flaw is better whatever it costs.
  enum class Flaw { none, no_metric, undone_goal };

  Flaw flaw_of(const Solution& solution) const {
    if (solution.undone_at && prefers_lasting_goal) return Flaw::undone_goal;
    return direction && !solution.metric ? Flaw::no_metric : Flaw::none;
  }
  /// The metric, negated if it is to be maximised, and infinite if it has no value. Without one, the end
  /// time.
  double cost_of(const Solution& solution) const {
    if (!direction) return solution.plan.end_time.value_or(0);
    if (!solution.metric) return HUGE_VAL;
    return direction == pddl::Metric::Direction::minimize ? *solution.metric : -*solution.metric;
  }
  /// Of two that cost the same, the one with fewer steps is better.
  bool is_better(const Solution& one, const Solution& other) const {
    if (flaw_of(one) != flaw_of(other)) return flaw_of(one) < flaw_of(other);
    return cost_of(one) < cost_of(other) - tolerance ||
           (cost_of(one) <= cost_of(other) + tolerance && one.plan.steps.size() < other.plan.steps.size());
  }

  std::optional<pddl::Metric::Direction> direction;
  bool prefers_lasting_goal = true;
  double tolerance = pddl::kTolerance;
};

}  // namespace skua::solver
