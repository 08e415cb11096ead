#include "planner/library/old_plan.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "planner/pddl/old_plan.h"
#include "support/text.h"

namespace skua {
namespace library {
namespace {

TimedPlan read_with_stale_steps(const Task& task, const SourceFile& file, const RunLimits& limits) {
  const pddl::OldPlan old = pddl::read_old_plan(task.data().task, file, budget_of(limits));
  TimedPlan plan = to_public(task.data().task, old.plan);
  for (const auto& [time, words, duration] : old.stale)
    plan.steps.push_back({time, words.front(), {words.begin() + 1, words.end()}, duration});
  std::ranges::stable_sort(plan.steps, {}, &TimedStep::time);
  return plan;
}

}  // namespace

OldPlan::OldPlan(const Task& task, const TimedPlan& given, const std::optional<Start>& start) : task_(task) {
  TimedPlan known{.end_time = given.end_time};
  std::map<std::string, std::vector<std::string>> stale_by_cause;
  for (const TimedStep& step : given.steps) {
    try {
      read_action(task, step.text());
      known.steps.push_back(step);
    } catch (const Error& error) {
      stale_by_cause[std::string(error.cause())].push_back(step.text());
      stale_.push_back(step);
    }
  }
  for (const auto& [cause, steps] : stale_by_cause) {
    const std::string text =
        fmt::format("the plan to start from loses {}{}: {}", steps.front(),
                    steps.size() > 1 ? " and " + counted(steps.size() - 1, "more step") : "", cause);
    Message& warning = warnings_.emplace_back();
    warning.text = text;
    warning.shown = fmt::format("warning: {}\n", text);
  }
  known_ = to_inner(task, known);
  if (start) leave_out_the_past(*start);
  handed_ = known_;
  if (!start) return;
  const double delay = known_.steps.empty() ? 0 : start->now() - known_.steps.front().time;
  is_overdue_ = delay > pddl::kTimeTolerance;
  if (is_overdue_) {
    for (pddl::PlanStep& step : handed_.steps) step.time = pddl::round_time(step.time + delay);
    if (handed_.end_time) *handed_.end_time += delay;
  }
  handed_ = start->restate(handed_);
}

/// Whatever was done since the plan's first step was due is taken for a step of it.
void OldPlan::leave_out_the_past(const Start& start) {
  if (known_.steps.empty()) return;
  const double began_at = known_.steps.front().time - pddl::kTimeTolerance;
  for (const pddl::PlanStep& done : start.past()) {
    if (done.time < began_at) continue;
    const auto same = std::ranges::find_if(known_.steps, [&](const pddl::PlanStep& step) {
      return step.action == done.action && step.arguments == done.arguments;
    });
    if (same != known_.steps.end() && same->time <= start.now() + pddl::kTimeTolerance)
      known_.steps.erase(same);
  }
}

void OldPlan::hand_to(repair::Repairer& repairer) {
  repairer_ = &repairer;
  with_plain_errors([&] { repairer.start_from(handed_, {}, stale_.empty() && !is_overdue_); });
}

Result::Repair OldPlan::changes_to(const pddl::Plan& plan) const {
  using Means = Result::Repair::Means;
  const pddl::Task& lifted = task_.data().task;
  const repair::Changes changes = repair::changes_between(known_, plan, lifted.has_time());
  Result::Repair made{static_cast<Means>(repairer_->means()), stale_};
  if (made.means == Means::retimed && !stale_.empty()) made.means = Means::repaired;
  for (const pddl::PlanStep& step : changes.dropped) made.dropped.push_back(to_public(lifted, step));
  std::ranges::stable_sort(made.dropped, {}, &TimedStep::time);
  for (const pddl::PlanStep& step : changes.added) made.added.push_back(to_public(lifted, step));
  for (const auto& [before, after] : changes.shifted)
    made.shifted.push_back({to_public(lifted, before), to_public(lifted, after)});
  return made;
}

}  // namespace library

TimedPlan old_plan_from_file(const Task& task, const std::string& path, const RunLimits& limits) {
  return library::with_plain_errors(
      [&] { return library::read_with_stale_steps(task, *load_source(path), limits); });
}

TimedPlan old_plan_from_text(const Task& task, std::string_view text, const RunLimits& limits) {
  return library::with_plain_errors(
      [&] { return library::read_with_stale_steps(task, *make_source("the plan", text), limits); });
}

std::string_view name(Result::Repair::Means means) {
  constexpr std::array kNames = {"kept", "retimed", "repaired", "replanned"};
  return kNames.at(index(means));
}

}  // namespace skua
