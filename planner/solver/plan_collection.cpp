#include "planner/solver/plan_collection.h"

#include <algorithm>
#include <numeric>

#include "support/parallel.h"

namespace skua::solver {

double PlanCollection::cost_of(const Solution& solution) const {
  if (!solution.metric || !task_.problem.metric) return solution.plan.end_time.value_or(0);
  return task_.problem.metric->direction == pddl::Metric::Direction::minimize ? *solution.metric
                                                                              : -*solution.metric;
}

PlanCollection::Flaw PlanCollection::flaw_of(const Solution& solution) const {
  if (solution.undone_at && options_.aim != Aim::optimal) return Flaw::undone_goal;
  return task_.problem.metric && !solution.metric ? Flaw::no_metric : Flaw::none;
}

bool PlanCollection::is_better(const Solution& solution, const Solution& other) const {
  if (flaw_of(solution) != flaw_of(other)) return flaw_of(solution) < flaw_of(other);
  return cost_of(solution) < cost_of(other) - cost_tolerance;
}

bool PlanCollection::wants(std::optional<double> cost) const {
  if (!is_full() || !cost) return true;
  return !std::isnan(*cost) && (flaw_of(plans_.back()) != Flaw::none || *cost < bound_ - cost_tolerance);
}

std::optional<Solution> PlanCollection::accept(const pddl::Plan& plan, const validation::Verdict& verdict) {
  if (verdict.valid) return Solution{plan, verdict.metric, verdict.undone_at, verdict.violated};
  ++statistics_.rejected_plans;
  if (!model_error) model_error = verdict.model_error;
  return std::nullopt;
}

validation::Verdict PlanCollection::verdict_on(const pddl::Plan& plan) const {
  return options_.judge ? options_.judge(plan)
                        : validation::validate(task_, plan, options_.time, nullptr, budget_);
}

validation::Verdict PlanCollection::judge(const pddl::Plan& plan) {
  const Stopwatch stopwatch;
  validation::Verdict verdict = verdict_on(plan);
  validation_time += stopwatch.elapsed();
  return verdict;
}

void PlanCollection::insert(const Solution& solution, bool goes_first) {
  const auto same_steps = [&](const Solution& known) { return known.plan.steps == solution.plan.steps; };
  const auto place = std::ranges::find_if(
      plans_, [&](const Solution& known) { return goes_first || is_better(solution, known); });
  if (solution.undone_at) least_undone_cost_ = std::min(least_undone_cost_, cost_of(solution));
  const bool is_best = place == plans_.begin();
  // The same steps with another end are the same plan.
  if (std::any_of(plans_.begin(), place, same_steps)) return;
  const auto inserted = plans_.insert(place, solution);
  plans_.erase(std::remove_if(inserted + 1, plans_.end(), same_steps), plans_.end());
  if (plans_.size() > options_.plans) plans_.pop_back();
  if (is_full()) bound_ = cost_of(plans_.back());
  if (is_best && options_.on_plan) options_.on_plan(solution, statistics_);
}

bool PlanCollection::add(const pddl::Plan& plan) {
  const bool is_known =
      std::ranges::any_of(plans_, [&](const Solution& known) { return known.plan.steps == plan.steps; });
  if (is_known && !task_.problem.metric && !best().undone_at) return true;
  const std::optional<Solution> accepted = accept(plan, judge(plan));
  if (accepted) insert(*accepted, false);
  return accepted.has_value();
}

bool PlanCollection::add_variant(const pddl::Plan& plan) {
  const validation::Verdict verdict = judge(plan);
  if (!verdict.valid) return false;
  const Solution solution{plan, verdict.metric, verdict.undone_at, verdict.violated};
  if (!empty()) {
    const bool is_shorter = !is_better(best(), solution) && plan.steps.size() < best().plan.steps.size();
    if (!is_better(solution, best()) && !is_shorter) return false;
    plans_.erase(plans_.begin());
  }
  insert(solution, true);
  return true;
}

void PlanCollection::note_for_survey(const pddl::Plan& plan, std::optional<double> cost) {
  const auto& metric = task_.problem.metric;
  if (cost && metric && metric->direction == pddl::Metric::Direction::maximize) cost = -*cost;
  surveyed_.push_back({plan, metric ? cost : std::nullopt});
}

void PlanCollection::choose_from_survey() {
  std::ranges::stable_sort(surveyed_, {}, [&](const Solution& solution) { return cost_of(solution); });
  std::vector<std::size_t> order(surveyed_.size());
  std::iota(order.begin(), order.end(), 0);
  if (options_.shortlist) order = options_.shortlist(surveyed_);
  for (std::size_t next = 0; next < order.size() && !is_full();) {
    if (options_.validates_only_best && !empty()) {
      plans_.push_back(std::move(surveyed_.at(order[next++])));
      continue;
    }
    const std::size_t wanted = options_.validates_only_best ? 1 : options_.plans - plans_.size();
    std::vector<validation::Verdict> verdicts(std::min(order.size() - next, wanted));
    run_in_parallel(thread_count(options_.threads), verdicts.size(),
                    [&](std::size_t i) { verdicts[i] = verdict_on(surveyed_.at(order[next + i]).plan); });
    for (const validation::Verdict& verdict : verdicts) {
      if (std::optional<Solution> accepted = accept(surveyed_[order[next++]].plan, verdict))
        plans_.push_back(std::move(*accepted));
    }
  }
  surveyed_.clear();
}

void PlanCollection::move_into(Result& result) {
  result.status = Status::solved;
  static_cast<Solution&>(result) = std::move(plans_.front());
  result.alternatives.assign(std::make_move_iterator(plans_.begin() + 1),
                             std::make_move_iterator(plans_.end()));
  result.unreached_goals.clear();
}

}  // namespace skua::solver
