#include "planner/library/closest.h"

#include <algorithm>

namespace skua::library {
namespace {

/// Most tasks are solved before this, and pay nothing.
constexpr Seconds kFirstLook{3};
constexpr int kMostCuts = 8;

}  // namespace

ClosestPlans::ClosestPlans(const pddl::Task& task, const SolveOptions& options, const Budget& budget)
    : task_(task),
      options_(options),
      budget_(budget),
      due_(std::min(kFirstLook, options.limits.time.value_or(Seconds::max()) / 2)) {}

void ClosestPlans::consider(const solver::Impasse& impasse) {
  if (!impasse.fatal_events.empty()) fatal_events_ = impasse.fatal_events;
  consider(impasse.closest);
  due_ = 2 * budget_.elapsed();
  if (!options_.on_closest) return;
  Result result;
  copy_into(result);
  options_.on_closest(result);
}

void ClosestPlans::consider(pddl::Plan plan) {
  validation::Verdict verdict;
  // A search may stop inside a step that cannot end well, so the plan is cut until it can be carried out.
  for (int cut = 0; cut < kMostCuts; ++cut) {
    verdict =
        validation::Checker(task_, to_inner(options_.time), budget_).check(plan, {.finds_causes = true});
    if (verdict.unreached_goals || (cut > 0 && plan.steps.empty())) break;
    std::erase_if(plan.steps, [&](const pddl::PlanStep& step) {
      return step.time + step.duration.value_or(0) >= verdict.time - pddl::kTimeTolerance;
    });
    plan.end_time = pddl::last_end_of(plan);
  }
  if (verdict.valid || !verdict.unreached_goals) return;
  const auto rank = [](const Closest& each) {
    return std::pair(each.unreached_goals.size(), each.plan.steps.empty());
  };
  Closest found{to_public(task_, plan), *verdict.unreached_goals,
                verdict.causes.story.empty() ? verdict.reason : verdict.causes.story};
  if (!closest_ || rank(found) < rank(*closest_)) closest_ = std::move(found);
}

void ClosestPlans::copy_into(Result& result) const {
  result.closest = closest_;
  result.fatal_events = fatal_events_;
}

}  // namespace skua::library
