#include "planner/library/closest.h"

#include <algorithm>

#include "planner/solver/post_mortem.h"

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
  // A goal that only takes waiting hides what goes wrong meanwhile.
  pddl::Plan waiting = impasse.closest;
  for (const pddl::TimedEffect& timed : task_.problem.timed_effects)
    waiting.end_time = std::max(waiting.end_time.value_or(0), timed.time);
  if (waiting != impasse.closest) consider(waiting);
  try_one_goal();
  due_ = 2 * budget_.elapsed();
  if (!options_.on_closest) return;
  Result result;
  copy_into(result);
  options_.on_closest(result);
}

// A search drops the states from which some goal is out of reach, and with them the plans that reach another.
void ClosestPlans::try_one_goal() {
  constexpr std::size_t kExpansions = 2000;
  if (!closest_ || closest_->unreached_goals.size() < 2 || std::exchange(has_tried_one_goal_, true)) return;
  const pddl::Task easier =
      solver::without_goals(task_, {closest_->unreached_goals.begin() + 1, closest_->unreached_goals.end()});
  if (!closest_->plan.steps.empty()) return;
  const solver::Result found = solver::solve(easier,
                                             {.time = to_inner(options_.time),
                                              .horizon = options_.horizon,
                                              .threads = 1,
                                              .max_expansions = kExpansions},
                                             budget_);
  if (found.status == solver::Status::solved) consider(found.plan);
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
  // Where two miss as many goals, the one that says what went wrong helps more.
  const std::tuple rank(verdict.unreached_goals->size(), verdict.causes.links.empty(), plan.steps.empty());
  if (closest_ && rank >= rank_) return;
  rank_ = rank;
  closest_ = {to_public(task_, plan), *verdict.unreached_goals,
              verdict.causes.story.empty() ? verdict.reason : verdict.causes.story};
}

void ClosestPlans::copy_into(Result& result) const {
  result.closest = closest_;
  result.fatal_events = fatal_events_;
  // The search may have dropped, as hopeless, the states in which the closest plan reaches a goal.
  if (closest_ && result.unreached_goals)
    std::erase_if(*result.unreached_goals, [&](const std::string& goal) {
      return std::ranges::count(closest_->unreached_goals, goal) == 0;
    });
}

}  // namespace skua::library
