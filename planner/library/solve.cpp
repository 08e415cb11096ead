#include <algorithm>

#include <fmt/format.h>

#include "planner/heuristics/registry.h"
#include "planner/library/callers_heuristic.h"
#include "planner/library/closest.h"
#include "planner/library/step_limit.h"
#include "planner/slack/slack.h"
#include "support/text.h"

namespace skua {
namespace {

Statistics public_statistics(const solver::Statistics& inner) {
  return {inner.expanded,       inner.stored, inner.peak_state_bytes,
          inner.rejected_plans, inner.delta,  inner.search_time};
}

Solution public_solution(const pddl::Task& task, const solver::Solution& inner) {
  return {library::to_public(task, inner.plan), inner.metric, inner.undone_at, inner.violated};
}

Result result_with(const pddl::Task& task, const solver::Solution& solution) {
  Result result;
  static_cast<Solution&>(result) = public_solution(task, solution);
  result.is_maximised =
      task.problem.metric && task.problem.metric->direction == pddl::Metric::Direction::maximize;
  return result;
}

Result public_result(const pddl::Task& task, const solver::Result& inner) {
  Result result = result_with(task, inner);
  result.status = library::to_public(inner.status);
  result.is_optimal = inner.is_optimal;
  result.is_optimal_at_step = inner.is_optimal_at_step;
  for (const ground::Loss loss : inner.losses.list())
    result.unproved_since.emplace_back(ground::describe(loss));
  for (const solver::Solution& other : inner.alternatives)
    result.alternatives.push_back(public_solution(task, other));
  result.statistics = public_statistics(inner.statistics);
  if (inner.are_goals_examined || !inner.unreached_goals.empty())
    result.unreached_goals = inner.unreached_goals;
  for (const auto& [fluent, reader] : inner.valueless) result.valueless.push_back({fluent, reader});
  for (const Diagnostic& warning : inner.warnings) result.warnings.push_back(library::to_public(warning));
  return result;
}

}  // namespace

std::vector<std::string> heuristic_names() {
  return heuristics::heuristic_names();
}

Result solve(const Task& task, const SolveOptions& options) {
  const pddl::Task& lifted = task.data().task;
  solver::Options inner = library::to_inner(options);
  inner.finds_valueless = true;
  inner.uses_all_methods = true;
  if (options.heuristic.estimate) inner.heuristic = library::callers_heuristic(task, options.heuristic);
  if (options.on_progress)
    inner.on_progress = [&](const solver::Statistics& now) { options.on_progress(public_statistics(now)); };
  if (options.on_plan) {
    inner.on_plan = [&](const solver::Solution& solution, const solver::Statistics& now) {
      Result result = result_with(lifted, solution);
      result.status = Outcome::solved;
      result.statistics = public_statistics(now);
      options.on_plan(result);
    };
  }
  const Budget budget = library::budget_of(options.limits);
  library::ClosestPlans closest(lifted, options, budget);
  inner.wants_impasse = [&] { return closest.is_due(); };
  inner.on_impasse = [&](const solver::Impasse& impasse) { closest.consider(impasse); };
  const slack::Result found = library::with_plain_errors([&] {
    return options.slack == 0 ? slack::Result{library::solve_within_horizon(lifted, inner, budget)}
                              : slack::solve(lifted, options.slack, options.seed, inner, budget);
  });
  Result result = public_result(lifted, found);
  if (const auto& brittle = found.best_brittle) {
    result.closest = {library::to_public(lifted, brittle->first)};
    result.survival = library::to_public(lifted, brittle->first, brittle->second);
  } else if (!result) {
    closest.copy_into(result);
  }
  return result;
}

std::string optimality_of(const Result& result) {
  if (result.is_optimal) return "Optimal";
  if (!result.is_optimal_at_step) return "";
  const bool may_overlap =
      std::ranges::count(result.unproved_since, ground::describe(ground::Loss::self_overlap)) > 0;
  return fmt::format("Optimal at a step of {}; a finer step may do better{}",
                     plain_decimal(result.statistics.delta),
                     may_overlap ? ", and so may an action that overlaps itself" : "");
}

std::string write_plan(const Task& task, const Result& result, bool zero_durations) {
  return pddl::write_plan(
      task.data().task, library::to_inner(task, result.plan),
      {result.statistics.stored, result.metric, zero_durations, optimality_of(result), result.violated});
}

std::string write_steps(const Task& task, const TimedPlan& plan) {
  const bool has_end = plan.end_time && task.has_time();
  return (has_end ? fmt::format("; Plan end: {}\n", plain_decimal(*plan.end_time, 3)) : "") +
         pddl::write_steps(task.data().task, library::to_inner(task, plan));
}

std::string_view name(Outcome status) {
  return solver::name(static_cast<solver::Status>(status));
}

}  // namespace skua
