#include "planner/search/plan_collection.h"

#include <algorithm>

#include "planner/validate/validator.h"

namespace skua::search {

double PlanCollection::cost_of(const Solution& solution) const {
  if (!solution.metric || !task_.problem.metric) return solution.plan.end_time.value_or(0);
  return task_.problem.metric->direction == pddl::Metric::Direction::minimize ? *solution.metric
                                                                              : -*solution.metric;
}

bool PlanCollection::add(const pddl::Plan& plan) {
  const auto same_steps = [&](const Solution& known) { return known.plan.steps == plan.steps; };
  const bool is_known = std::ranges::any_of(plans_, same_steps);
  if (is_known && !task_.problem.metric) return true;
  const Stopwatch stopwatch;
  const validate::Verdict verdict = validate::validate(task_, plan, options_.time, nullptr, budget_);
  validation_time += stopwatch.elapsed();
  if (!verdict.valid) {
    ++statistics_.rejected_plans;
    if (!model_error) model_error = verdict.model_error;
    return false;
  }

  const Solution solution{plan, verdict.metric};
  const auto place = std::ranges::find_if(
      plans_, [&](const Solution& known) { return cost_of(solution) < cost_of(known) - pddl::kTolerance; });
  const bool is_best = place == plans_.begin();
  // The same steps with another end are the same plan.
  if (std::any_of(plans_.begin(), place, same_steps)) return true;
  const auto inserted = plans_.insert(place, solution);
  plans_.erase(std::remove_if(inserted + 1, plans_.end(), same_steps), plans_.end());
  if (plans_.size() > options_.plans) plans_.pop_back();
  if (is_full()) bound_ = cost_of(plans_.back());
  if (is_best && options_.on_plan) options_.on_plan(solution, statistics_);
  return true;
}

void PlanCollection::move_into(Result& result) {
  result.status = Status::solved;
  static_cast<Solution&>(result) = std::move(plans_.front());
  result.alternatives.assign(std::make_move_iterator(plans_.begin() + 1),
                             std::make_move_iterator(plans_.end()));
  result.unreached_goals.clear();
}

}  // namespace skua::search
