#include "planner/library/translation.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/library/callers_heuristic.h"
#include "support/percentage.h"
#include "support/text.h"

namespace skua::library {
namespace {

Statistics public_statistics(const solver::Statistics& inner) {
  return {inner.expanded,       inner.stored, inner.peak_state_bytes,
          inner.rejected_plans, inner.delta,  inner.search_time};
}

}  // namespace

std::optional<double> Translation::horizon() const {
  if (!start || !options.horizon) return options.horizon;
  return std::max(0.0, pddl::round_time(*options.horizon - start->elapsed()));
}

solver::Options Translation::inner_options() {
  solver::Options inner = to_inner(options);
  inner.horizon = horizon();
  if (start) {
    inner.losses = start->losses();
    inner.judge = [this, time = inner.time](const pddl::Plan& plan) {
      validation::Verdict verdict =
          validation::validate(lifted, start->whole_of(plan), time, nullptr, budget.get());
      // The wait for epsilon, or the steps so far, may already have passed the horizon.
      verdict.valid &= start->elapsed() <= options.horizon.value_or(HUGE_VAL) + pddl::kTimeTolerance;
      return verdict;
    };
  }
  inner.finds_valueless = true;
  if (options.heuristic.estimate) inner.heuristic = callers_heuristic(task, planned(), options.heuristic);
  if (options.on_progress)
    inner.on_progress = [this](const solver::Statistics& now) {
      options.on_progress(public_statistics(now));
    };
  inner.on_plan = [this](const solver::Solution& solution, const solver::Statistics& now) {
    on_plan(solution, now);
  };
  inner.on_bound = [this](std::optional<double> bound, bool comes_with_plan) {
    on_bound(bound, comes_with_plan);
  };
  inner.wants_impasse = [this] { return closest_.is_due(); };
  inner.on_impasse = [this](solver::Impasse impasse) {
    if (start) impasse.closest = start->whole_of(impasse.closest);
    closest_.consider(impasse);
  };
  return inner;
}

Solution Translation::public_solution(solver::Solution inner) const {
  if (raise) raise(inner);
  return {to_public(lifted, start ? start->rest_of(inner.plan) : inner.plan), inner.metric, inner.undone_at,
          inner.violated};
}

Result Translation::result_with(const solver::Solution& solution) const {
  Result result;
  static_cast<Solution&>(result) = public_solution(solution);
  result.is_maximised =
      lifted.problem.metric && lifted.problem.metric->direction == pddl::Metric::Direction::maximize;
  if (old_) result.warnings = old_->warnings();
  return result;
}

void Translation::set_changes(Result& result, const pddl::Plan& inner) const {
  if (!old_) return;
  const Result::Repair& made = result.repair.emplace(old_->changes_to(start ? start->rest_of(inner) : inner));
  result.changes = made.dropped.size() + made.added.size();
}

Result Translation::public_result(const solver::Result& inner) const {
  Result result = result_with(inner);
  result.status = to_public(inner.status);
  set_bound(result, inner.bound);
  if (result) set_changes(result, inner.plan);
  result.reason = inner.reason;
  result.conflicting_goals = inner.conflicting_goals;
  result.is_optimal = inner.is_optimal;
  result.is_optimal_at_step = inner.is_optimal_at_step;
  for (const ground::Loss loss : inner.losses.list())
    result.unproved_since.emplace_back(ground::describe(loss));
  for (const solver::Solution& other : inner.alternatives)
    result.alternatives.push_back(public_solution(other));
  result.statistics = public_statistics(inner.statistics);
  if (inner.are_goals_examined || !inner.unreached_goals.empty())
    result.unreached_goals = inner.unreached_goals;
  for (const auto& [fluent, reader] : inner.valueless) result.valueless.push_back({fluent, reader});
  for (const Diagnostic& warning : inner.warnings) result.warnings.push_back(to_public(warning));
  return result;
}

void Translation::set_bound(Result& result, std::optional<double> bound) const {
  // What the solver has bounded in another task is not this one's metric.
  if (raise) return;
  result.bound = bound;
  result.gap = gap_between(result.metric, bound);
}

void Translation::on_bound(std::optional<double> bound, bool comes_with_plan) {
  bound_ = bound;
  if (comes_with_plan || !announced_ || raise) return;
  set_bound(announced_, bound);
  options.on_bound(announced_);
}

void Translation::on_plan(const solver::Solution& solution, const solver::Statistics& now) {
  if (!options.on_plan && !options.on_bound && options.aim != Aim::optimal) return;
  Result result = result_with(solution);
  result.status = Outcome::solved;
  result.statistics = public_statistics(now);
  set_bound(result, bound_);
  set_changes(result, solution.plan);
  if (options.on_bound) announced_ = result;
  if (options.on_plan) options.on_plan(result);
  if (options.aim != Aim::optimal) return;
  // If a limit comes before the proof, the plan is no answer, but it must not be lost either.
  unproved_ = {start ? to_public(lifted, start->whole_of(solution.plan)) : result.plan,
               {},
               fmt::format("this plan is valid{}, but not yet proved to be the best",
                           result.metric ? fmt::format(", with a metric of {:.6g}", *result.metric) : "")};
  unproved_metric_ = result.metric;
  Result so_far;
  so_far.closest = unproved_;
  if (options.on_closest) options.on_closest(so_far);
}

Result Translation::result_of(const solver::Result& inner) const {
  Result result = public_result(inner);
  if (!result && unproved_) {
    result.closest = unproved_;
    result.gap = raise ? std::nullopt : gap_between(unproved_metric_, result.bound);
    if (result.gap)
      result.closest->explanation +=
          fmt::format("; the bound is {:.6g}, a gap of {}", *result.bound, percentage(*result.gap));
  }
  if (!result && !unproved_) closest_.copy_into(result);
  return result;
}

void Translation::begin(repair::Repairer& repairer) {
  if (options.from) old_.emplace(task, *options.from, start).hand_to(repairer);
}

void Translation::offer(const TimedPlan& plan, solver::Solver& solver) const {
  const validation::Verdict verdict = with_plain_errors([&] {
    const pddl::Plan inner = to_inner(task, plan);
    return solver.offer(start ? start->restate(inner) : inner);
  });
  if (!verdict.valid)
    throw Error(fmt::format("the plan that is offered is invalid at {}: {}", plain_decimal(verdict.time),
                            verdict.reason));
}

}  // namespace skua::library
