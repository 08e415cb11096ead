#include "planner/library/closest.h"

#include <algorithm>

#include "planner/pddl/traversal.h"
#include "planner/solver/diagnosis.h"

namespace skua::library {
namespace {

/// Most tasks are solved before this, and pay nothing.
constexpr Seconds kFirstLook{3};
constexpr int kMostCuts = 8;

/// Without such a choice, an action is as good at one time as at the next, until something else happens.
bool has_choice_of_times(const pddl::Task& task) {
  const auto is_flexible = [](const pddl::DurativeAction& action) {
    return std::ranges::count(action.duration, pddl::Comparison::equal, &pddl::DurationBound::comparison) ==
           0;
  };
  return pddl::changes_by_itself(task) || std::ranges::any_of(task.domain.durative_actions, is_flexible);
}

/// Where two miss as many goals, the one that says what went wrong helps more.
std::tuple<std::size_t, bool, bool> rank_of(const pddl::Plan& plan, const validation::Verdict& verdict) {
  return {verdict.unreached_goals.value().size(), verdict.causes.links.empty(), plan.steps.empty()};
}

}  // namespace

ClosestPlans::ClosestPlans(const pddl::Task& task, const SolveOptions& options, const Budget& budget)
    : task_(task),
      options_(options),
      budget_(budget),
      due_(std::min(kFirstLook, options.limits.time.value_or(Seconds::max()) / 2)) {}

void ClosestPlans::consider(const solver::Impasse& impasse) {
  if (!impasse.fatal_events.empty()) fatal_events_ = impasse.fatal_events;
  if (!fault_) fault_ = impasse.fault;
  if (!at_start_) at_start_ = judge({}, true).causes;
  consider(impasse.closest);
  if (!closest_) consider(pddl::Plan{{}, 0});
  // A goal that only takes waiting hides what goes wrong meanwhile.
  pddl::Plan waiting = impasse.closest;
  for (const pddl::TimedEffect& timed : task_.problem.timed_effects)
    waiting.end_time = std::max(waiting.end_time.value_or(0), timed.time);
  if (waiting != impasse.closest) consider(waiting);
  try_one_goal();
  press_on();
  due_ = 2 * budget_.elapsed();
  if (!options_.on_closest) return;
  Result result;
  copy_into(result);
  if (fault_) {
    Diagnostic warning = *fault_;
    warning.severity = Severity::warning;
    warning.message += " (the search goes on, for a plan that avoids this)";
    result.warnings.push_back(to_public(warning));
  }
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

validation::Verdict ClosestPlans::judge(const pddl::Plan& plan, bool finds_causes) const {
  return validation::Checker(task_, to_inner(options_.time), budget_)
      .check(plan, {.blames_hardest = finds_causes});
}

void ClosestPlans::consider(pddl::Plan plan) {
  validation::Verdict verdict;
  // A search may stop inside a step that cannot end well, so the plan is cut until it can be carried out.
  for (int cut = 0; cut < kMostCuts; ++cut) {
    verdict = judge(plan, false);
    if (verdict.unreached_goals || (cut > 0 && plan.steps.empty())) break;
    std::erase_if(plan.steps, [&](const pddl::PlanStep& step) {
      return step.time + step.duration.value_or(0) >= verdict.time - pddl::kTimeTolerance;
    });
    plan.end_time = pddl::last_end_of(plan);
  }
  if (verdict.valid || !verdict.unreached_goals) return;
  if (closest_ && verdict.unreached_goals->size() > closest_->unreached_goals.size()) return;
  verdict = judge(plan, true);
  if (!closest_ || rank_of(plan, verdict) < rank_) keep(plan, verdict);
}

void ClosestPlans::keep(const pddl::Plan& plan, const validation::Verdict& verdict) {
  rank_ = rank_of(plan, verdict);
  plan_ = plan;
  causes_ = verdict.causes;
  closest_ = {to_public(task_, plan), verdict.unreached_goals.value(),
              verdict.causes.story.empty() ? verdict.reason : verdict.causes.story};
}

// Where the way on looks open, something is used up along it. Taking its steps shows what.
void ClosestPlans::press_on() {
  constexpr int kMostSteps = 200;
  const Seconds limit = budget_.elapsed() + std::max(Seconds(0.1), budget_.elapsed() / 50);
  pddl::Plan plan = plan_;
  std::optional<pddl::PlanStep> next = causes_.next_step;
  for (int steps = 0; next && steps < kMostSteps && budget_.elapsed() < limit; ++steps) {
    next->time = pddl::round_time(next->time + (task_.has_time() ? options_.time.epsilon : 1));
    plan.steps.push_back(*next);
    plan.end_time = pddl::last_end_of(plan);
    if (*plan.end_time > options_.horizon.value_or(HUGE_VAL)) return;
    const validation::Verdict verdict = judge(plan, true);
    if (verdict.valid || !verdict.unreached_goals) return;
    if (verdict.causes.hardness >= validation::Hardness::lost &&
        verdict.unreached_goals->size() <= std::get<0>(rank_))
      keep(plan, verdict);
    next = verdict.causes.next_step;
  }
}

void ClosestPlans::copy_into(Result& result) const {
  using validation::Hardness;
  result.closest = closest_;
  if (result.closest && at_start_) {
    const bool is_barred = at_start_->hardness >= Hardness::late;
    if (is_barred && causes_.hardness != Hardness::never) result.closest->explanation = at_start_->story;
    result.closest->may_depend_on_step = !is_barred && !fault_ && has_choice_of_times(task_);
    if (!is_barred && fault_) result.closest->explanation.insert(0, fault_->message + ". Short of that, ");
  }
  result.fatal_events = fatal_events_;
  // The search may have dropped, as hopeless, the states in which the closest plan reaches a goal.
  if (closest_ && result.unreached_goals)
    std::erase_if(*result.unreached_goals, [&](const std::string& goal) {
      return std::ranges::count(closest_->unreached_goals, goal) == 0;
    });
}

}  // namespace skua::library
