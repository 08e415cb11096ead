#pragma once

#include <span>

#include "planner/subsolvers/subsolver.h"

namespace skua::solver {

/// The best few valid plans, the best bound, and the reasons why the two may not meet. It alone says whether
/// a plan is optimal or the task unsolvable, by the bounds that come with no loss.
class Pool {
 public:
  /// The losses are those of the task itself, which weaken every bound.
  Pool(const Ranking& ranking, std::size_t capacity, double delta, ground::Losses of_task = {})
      : snapshot_{ranking, delta}, capacity_(capacity), task_losses_(of_task) {}

  /// Takes the reports of one batch, in their order. Returns whether there is a new best plan.
  bool merge(std::span<Report* const> reports);
  void set_tolerance(double tolerance) { snapshot_.ranking.tolerance = tolerance; }

  const Snapshot& snapshot() const { return snapshot_; }
  /// From now on it keeps at least this many plans, of which no two are alike.
  void widen(std::size_t capacity) { capacity_ = std::max(capacity_, capacity); }
  const std::vector<FoundPlan>& plans() const { return snapshot_.plans; }
  /// Of the best plan or of the draft, whichever is lower.
  double leading_cost() const;
  /// No valid plan costs less. That of an optimal plan is its cost.
  double bound() const { return is_optimal() ? best_cost() : snapshot_.bound; }
  /// Between the best plan and the bound. It is infinite without either.
  double gap() const { return relative_gap(best_cost(), bound()); }

  bool is_unsolvable() const { return plans().empty() && snapshot_.bound == HUGE_VAL; }
  /// If it is unsolvable: the first proof that came with a reason, or else the last.
  const Bound& refutation() const { return refutation_; }
  bool is_optimal() const { return is_met(snapshot_.bound); }
  /// No better plan has its decisions at the times that the step allows.
  bool is_optimal_at_step() const { return is_optimal() || is_met(bound_at_step_); }
  /// Why there may be a plan, or a better one, that was not found.
  ground::Losses losses() const;

 private:
  double best_cost() const { return plans().empty() ? HUGE_VAL : snapshot_.ranking.cost_of(plans().front()); }
  bool is_met(double bound) const;
  bool has_passed_over_cheaper() const;
  /// Returns whether it is the new best.
  bool add(FoundPlan found);
  void add(Bound bound, bool is_conclusive);
  void settle_bound();

  Snapshot snapshot_;
  std::size_t capacity_;
  ground::Losses task_losses_;
  double highest_bound_ = -HUGE_VAL;
  Bound refutation_;
  double bound_at_step_ = -HUGE_VAL;
  std::optional<ground::Losses> losses_;  ///< Of the last search that ran out.
  double least_cost_ = HUGE_VAL;          ///< Of all the plans that were offered, kept or not.
  double least_undone_cost_ = HUGE_VAL;
};

}  // namespace skua::solver
