#include "planner/solver/lowering.h"

#include <algorithm>

#include "planner/lower/formulas.h"
#include "planner/lower/lower.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/writer.h"
#include "planner/solver/lasting_goal.h"
#include "planner/validate/validator.h"

namespace skua::solver {
namespace {

Solution raised(const lower::Lowered& lowered, Solution solution) {
  solution.plan = lowered.raise(std::move(solution.plan));
  return solution;
}

Options with_raised_plans(const lower::Lowered& lowered, const Options& given) {
  Options options = given;
  if (given.on_plan)
    options.on_plan = [&](const Solution& solution, const Statistics& now) {
      given.on_plan(raised(lowered, solution), now);
    };
  if (given.is_good_enough)
    options.is_good_enough = [&](const Solution& solution) {
      return given.is_good_enough(raised(lowered, solution));
    };
  if (given.on_impasse)
    options.on_impasse = [&](const Impasse& impasse) {
      given.on_impasse({lowered.raise(impasse.closest), impasse.fatal_events, impasse.fault});
    };
  if (given.shortlist) {
    options.shortlist = [&](std::vector<Solution> all) {
      for (Solution& solution : all) solution = raised(lowered, solution);
      return given.shortlist(all);
    };
  }
  return options;
}

void name_as_written(const lower::Lowered& lowered, Result& result) {
  const std::vector<std::string> unreached = std::exchange(result.unreached_goals, {});
  const std::vector<const pddl::Condition*> parts = pddl::conjuncts_of(lowered.task.problem.goal);
  for (std::size_t i = 0; i < parts.size() && !unreached.empty(); ++i) {
    if (!lowered.goal_texts[i].empty() &&
        std::ranges::count(unreached, pddl::Writer(lowered.task).write(*parts[i])) > 0)
      result.unreached_goals.push_back(lowered.goal_texts[i]);
  }
  for (ValuelessFluent& each : result.valueless) {
    if (lower::is_added(each.reader)) each.reader.clear();
  }
}

bool is_cheaper(const Solution& one, const Solution& other, const pddl::Metric& metric) {
  if (!one.metric || !other.metric) return one.metric.has_value();
  return metric.direction == pddl::Metric::Direction::minimize ? *one.metric < *other.metric
                                                               : *one.metric > *other.metric;
}

/// What the passes add may keep its distance from the last step, which the original task has no need of.
void drop_last_moment(const pddl::Task& original, const Options& options, const Budget& budget,
                      Solution& solution) {
  const pddl::Plan shorter = without_last_wait(solution.plan);
  const double wait = solution.plan.end_time.value_or(0) - shorter.end_time.value_or(0);
  if (wait <= 0 || wait > 2 * options.time.epsilon) return;
  try {
    const validation::Verdict verdict =
        validation::validate(original, shorter, options.time, nullptr, budget);
    const Solution sooner{shorter, verdict.metric, verdict.undone_at, verdict.violated};
    if (verdict.valid && !(original.problem.metric && is_cheaper(solution, sooner, *original.problem.metric)))
      solution = sooner;
  } catch (const Stopped&) {
    return;  // The plan stands as it is.
  }
}

/// `searched` is the original, or that without its metric.
Result lower_and_solve(const pddl::Task& original, const pddl::Task& searched, const Options& options,
                       const Budget& budget) {
  const lower::Lowered lowered(searched, {options.time, options.aim == Aim::optimal});
  Options inner = with_raised_plans(lowered, options);
  inner.judge = [&](const pddl::Plan& plan) {
    return validation::validate(original, lowered.raise(plan), options.time, nullptr, budget);
  };
  Result result = solve(lowered.task, inner, budget);
  result.plan = lowered.raise(std::move(result.plan));
  if (result.status == Status::solved) drop_last_moment(original, options, budget, result);
  for (Solution& other : result.alternatives) other.plan = lowered.raise(std::move(other.plan));
  name_as_written(lowered, result);
  if (lowered.separates_actions) {
    result.losses.report(ground::Loss::coinciding_actions);
    result.is_optimal = false;
    result.is_optimal_at_step &= result.losses.are_only_in_timing();
    if (result.status == Status::unsolvable) result.status = Status::exhausted;
  }
  if (lowered.drops_deadlines) result.is_optimal_at_step = false;
  return result;
}

bool prices_preferences(const pddl::Task& task) {
  bool prices = false;
  if (task.problem.metric)
    pddl::for_each_part(task.problem.metric->value, [&](const pddl::Expression& part) {
      prices |= part.kind == pddl::Expression::Kind::violations;
    });
  return prices;
}

}  // namespace

Result solve_lowered(const pddl::Task& original, const Options& options, const Budget& budget) {
  if (!prices_preferences(original) || options.aim == Aim::optimal || options.aim == Aim::survey ||
      options.plans > 1)
    return lower_and_solve(original, original, options, budget);

  // Preferences that conflict can keep a search from the goal, so a plan that ignores them comes first.
  pddl::Task hard = original;
  const pddl::Metric metric = *std::exchange(hard.problem.metric, std::nullopt);
  Options quick = options;
  quick.aim = Aim::first;
  quick.on_plan = nullptr;
  Result first = lower_and_solve(original, hard, quick, budget);
  if (first.status != Status::solved) return first;
  if (options.on_plan) options.on_plan(first, first.statistics);
  if (options.aim == Aim::first || (options.is_good_enough && options.is_good_enough(first))) return first;

  Options whole = options;
  whole.on_strategy = nullptr;
  whole.on_impasse = nullptr;
  if (options.aim == Aim::good)
    whole.max_expansions = std::min(options.max_expansions, extra_expansions(first.statistics));
  whole.on_plan = [&](const Solution& solution, const Statistics& now) {
    if (options.on_plan && is_cheaper(solution, first, metric)) options.on_plan(solution, now);
  };
  Result better = lower_and_solve(original, original, whole, budget);
  better.statistics.expanded += first.statistics.expanded;
  better.statistics.search_time += first.statistics.search_time;
  if (better.status == Status::solved && !is_cheaper(first, better, metric)) return better;
  first.statistics = better.statistics;
  return first;
}

}  // namespace skua::solver
