#include "planner/solver/pool.h"

#include <algorithm>
#include <cassert>

#include "planner/subsolvers/variety.h"

namespace skua::solver {

bool Pool::merge(std::span<Report* const> reports) {
  bool has_new_best = false;
  bool has_outside_best = false;
  bool is_draft_refused = false;
  std::shared_ptr<const Draft> draft;
  for (Report* report : reports) {
    snapshot_.delta = std::min(snapshot_.delta, report->delta.value_or(HUGE_VAL));
    for (FoundPlan& found : report->plans) {
      const bool is_draft = found.is_draft;
      const bool is_best = add(std::move(found));
      has_new_best |= is_best;
      has_outside_best |= is_best && !is_draft;
    }
    if (report->bound) add(*report->bound, report->is_conclusive);
    is_draft_refused |= report->refuses_draft;
    // Each was made from the pool's draft, and so is at least as good as that.
    if (report->draft && (!draft || report->draft->course.cost < draft->course.cost)) draft = report->draft;
  }
  if (draft) snapshot_.draft = draft;
  if (is_draft_refused ||
      (has_outside_best && snapshot_.draft && best_cost() <= snapshot_.draft->course.cost))
    snapshot_.draft = nullptr;
  if (has_new_best || draft || is_draft_refused) ++snapshot_.version;
  settle_bound();
  return has_new_best;
}

void Pool::settle_bound() {
  // The validator and the proofs add up and integrate in different ways.
  const double rounding = 1e-6 * (1 + std::abs(least_cost_)) + snapshot_.ranking.tolerance;
  const bool is_passed = highest_bound_ > least_cost_ + rounding;
  assert(!is_passed && "no valid plan passes a bound");
  // Whatever gave one false bound may have given others, so none is trusted from then on.
  snapshot_.bound = is_passed ? -HUGE_VAL : std::min(highest_bound_, least_cost_);
}

bool Pool::add(FoundPlan found) {
  const Ranking& ranking = snapshot_.ranking;
  std::vector<FoundPlan>& plans = snapshot_.plans;
  least_cost_ = std::min(least_cost_, ranking.cost_of(found));
  if (found.undone_at) least_undone_cost_ = std::min(least_undone_cost_, ranking.cost_of(found));
  if (found.is_draft) {
    assert(!plans.empty() && "a draft is made from a plan");
    if (!ranking.is_better(found, plans.front())) return false;
    plans.erase(plans.begin());
  }
  const auto place =
      std::ranges::find_if(plans, [&](const Solution& known) { return ranking.is_better(found, known); });
  if (static_cast<std::size_t>(place - plans.begin()) >= capacity_) return false;
  const auto is_alike = [plan = found.plan](const Solution& known) { return are_alike(known.plan, plan); };
  if (std::any_of(plans.begin(), place, is_alike)) return false;
  const bool is_best = place == plans.begin();
  const auto inserted = plans.insert(place, std::move(found));
  plans.erase(std::remove_if(inserted + 1, plans.end(), is_alike), plans.end());
  if (plans.size() > capacity_) plans.pop_back();
  return is_best;
}

void Pool::add(Bound bound, bool is_conclusive) {
  assert(!std::isnan(bound.cost) && "a bound is a number");
  if (std::isnan(bound.cost)) return;
  bound.losses.report(task_losses_);
  if (bound.losses.empty()) highest_bound_ = std::max(highest_bound_, bound.cost);
  if (bound.losses.empty() && bound.cost == HUGE_VAL && refutation_.reason.empty()) refutation_ = bound;
  // That the grid has no plan says nothing of one that is offered later.
  if (!bound.losses.empty() && bound.losses.are_only_in_timing() && !plans().empty())
    bound_at_step_ = std::max(bound_at_step_, bound.cost);
  if (is_conclusive) losses_ = bound.losses;
}

double Pool::leading_cost() const {
  return std::min(best_cost(), snapshot_.draft ? snapshot_.draft->course.cost : HUGE_VAL);
}

bool Pool::has_passed_over_cheaper() const {
  return least_undone_cost_ < best_cost() - snapshot_.ranking.tolerance;
}

bool Pool::is_met(double bound) const {
  return !plans().empty() && bound >= best_cost() - snapshot_.ranking.tolerance && !has_passed_over_cheaper();
}

ground::Losses Pool::losses() const {
  if (is_optimal() || is_unsolvable()) return {};
  ground::Losses losses = losses_.value_or(ground::Losses());
  if (has_passed_over_cheaper()) losses.report(ground::Loss::undone_goal);
  if (!losses_ || (!plans().empty() && !is_optimal_at_step() && losses.are_only_in_timing()))
    losses.report(ground::Loss::stopped_early);
  return losses;
}

}  // namespace skua::solver
