#include "planner/solver/strategy.h"

#include <fmt/format.h>

#include "planner/heuristics/goal_distance.h"
#include "planner/heuristics/interval_relaxation.h"
#include "planner/heuristics/novelty.h"
#include "planner/heuristics/subgoal_evaluators.h"
#include "planner/heuristics/timed_plan.h"

namespace skua::solver {
namespace {

using heuristics::EvaluatorSpec;
using search::Stage;

/// A tiny task is done before the heuristics are even built, and with a shortest plan. For a metric that
/// rewards, the first plan says little, so the probe runs to its end and keeps the best.
Phase probe(const Features& features) {
  constexpr std::size_t kExpansionsTimesActions = 1000;
  return {{.driver = "breadth-first",
           .max_expansions = kExpansionsTimesActions / std::max<std::size_t>(1, features.actions)},
          features.is_maximised};
}

/// No one heuristic suits every task, so several queues over the same edges take turns.
Stage multi_queue(const Features& features, const std::optional<EvaluatorSpec>& callers) {
  // The layers of the interval relaxation tell little without flows, and cost too much on a large task.
  constexpr std::size_t kMostFormulasForIntervals = 600;
  Stage stage{"lazy-greedy"};
  const auto add = [&](EvaluatorSpec spec) {
    stage.evaluators.push_back(std::move(spec));
    return stage.evaluators.size() - 1;
  };
  const std::size_t additive = add(heuristics::hadd());
  const std::size_t relaxed_plan = add(heuristics::hmrp());
  const std::size_t distance = add(heuristics::goal_distance());
  const std::size_t novelty = add(heuristics::novelty_of(stage.evaluators[additive], additive));
  const std::size_t distance_novelty = add(heuristics::novelty_of(stage.evaluators[distance], distance));
  std::vector<search::OpenListSpec>& queues = stage.open_list.alternatives;
  queues = {{.key = relaxed_plan, .is_for_preferred = true},
            {.key = additive, .is_for_preferred = true},
            {.key = novelty, .tie_break = relaxed_plan, .is_for_preferred = true},
            {additive},
            {novelty, additive},
            {distance, additive},
            {distance_novelty, distance}};
  if (features.has_processes && features.formulas <= kMostFormulasForIntervals)
    queues.push_back({add(heuristics::interval_steps()), additive});
  if (callers) queues.push_back({add(*callers), additive});
  return stage;
}

Stage stage_asked_for(const Features& features, const Options& options) {
  switch (options.algorithm) {
    case Algorithm::breadth_first:
      return {"breadth-first"};
    case Algorithm::depth_first:
      return {"depth-first"};
    case Algorithm::greedy:
      return {"eager-greedy", {options.heuristic.value_or(heuristics::hadd())}};
    case Algorithm::astar:
      return {"astar", {options.heuristic.value_or(heuristics::hmax())}};
    case Algorithm::automatic:
      break;
  }
  return multi_queue(features, options.heuristic);
}

bool is_free_to_choose(const Options& options) {
  return options.uses_all_methods && options.algorithm == Algorithm::automatic && !options.heuristic;
}

Strategy for_any_plan(const Features& features, const Options& options) {
  Strategy strategy;
  // Breadth-first search is the plain reference. With events, pruning would cost a task without time its
  // proof.
  strategy.prunes_symmetries = options.algorithm != Algorithm::breadth_first && options.plans == 1 &&
                               (features.time_matters || !features.has_events);
  if (options.algorithm == Algorithm::automatic && !options.heuristic)
    strategy.finding.push_back(probe(features));
  const bool has_sweeps = is_free_to_choose(options) && features.time_matters && options.plans == 1;
  strategy.finding.push_back({stage_asked_for(features, options), false, has_sweeps});
  return strategy;
}

Phase branch_and_bound(const Features& features) {
  return {{.driver = "astar",
           .evaluators = {heuristics::hmrp()},
           .cost_weight = 0,
           .prunes_by_cost = features.cost_never_falls},
          true};
}

/// Each starts afresh under the best cost, which is what undoes a poor opening, and stops at its first plan
/// (Richter, Thayer and Ruml, ICAPS 2010). Where values flow, the beam does this better.
std::vector<Phase> searches_by_cost(const Features& features) {
  if (features.time_matters || !features.cost_never_falls) return {};
  std::vector<Phase> phases;
  if (!features.has_time) {
    phases.push_back({{.driver = "restarts",
                       .evaluators = {heuristics::timed_plan({.effort = 1})},
                       .open_list = {.alternatives = {{.is_for_preferred = true}, {}}},
                       .prunes_by_cost = true,
                       .looks_ahead = true},
                      true});
  }
  for (const double weight : {5.0, 1.5})
    phases.push_back({{.driver = "astar",
                       .evaluators = {heuristics::priced_plan()},
                       .cost_weight = 1 / weight,
                       .prunes_by_cost = true}});
  return phases;
}

Strategy for_good_plan(const Features& features, const Options& options) {
  Strategy strategy = for_any_plan(features, options);
  strategy.has_improver = features.has_metric && is_free_to_choose(options);
  if (strategy.has_improver && options.plans == 1) strategy.improving = searches_by_cost(features);
  return strategy;
}

Strategy for_better_plans(const Features& features, const Options& options) {
  Strategy strategy = for_any_plan(features, options);
  strategy.has_improver = strategy.has_endless_rounds =
      options.uses_all_methods && options.aim == Aim::anytime;
  if (strategy.has_improver) strategy.improving = searches_by_cost(features);
  strategy.improving.push_back(branch_and_bound(features));
  strategy.proves_best = true;
  return strategy;
}

Strategy for_best_plan(const Features& features, const Options& options) {
  Strategy strategy = for_better_plans(features, options);
  strategy.prunes_symmetries &= !features.has_events;
  strategy.answers_early = false;
  strategy.wants_lasting_goal = false;
  // If costs may fall, the first goal that A* meets need not be the best, and every state must be seen.
  strategy.finding = {{stage_asked_for(features, options)}};
  if (features.cost_never_falls) {
    strategy.finding = {{{.driver = "astar", .evaluators = {heuristics::hmax()}, .prunes_by_cost = true}}};
    strategy.improving.clear();
  }
  return strategy;
}

Strategy for_every_plan() {
  return {.tries_refutation = false,
          .prunes_symmetries = false,
          .finding = {{{"breadth-first"}, true}},
          .validates_afterwards = true,
          .wants_lasting_goal = false};
}

}  // namespace

Features::Features(const pddl::Task& lifted, const ground::Task& task, bool never_falls)
    : actions(task.actions.size()),
      formulas(task.formulas.expression_count() + task.formulas.condition_count()),
      has_time(task.has_time),
      has_processes(!task.processes.empty()),
      has_events(!task.events.empty()),
      time_matters(has_processes || !task.timed.empty()),
      cost_never_falls(never_falls),
      has_metric(lifted.problem.metric.has_value()),
      is_maximised(lifted.problem.metric &&
                   lifted.problem.metric->direction == pddl::Metric::Direction::maximize) {}

Strategy choose_strategy(const Features& features, const Options& options) {
  switch (options.aim) {
    case Aim::anytime:
      return for_better_plans(features, options);
    case Aim::optimal:
      return for_best_plan(features, options);
    case Aim::survey:
      return for_every_plan();
    case Aim::good:
      return for_good_plan(features, options);
    case Aim::first:
      break;
  }
  return for_any_plan(features, options);
}

std::string describe(const Features& features, const Strategy& strategy) {
  std::string text = fmt::format(
      "Features: {} ground actions, {} formulas, {}{}{}, {}\n", features.actions, features.formulas,
      features.has_time ? "time" : "no time", features.has_processes ? ", continuous change" : "",
      features.has_events ? ", events" : "",
      features.cost_never_falls ? "a cost that never falls"
                                : (features.is_maximised ? "a metric to maximise" : "a cost that may fall"));
  text += fmt::format("Strategy: the {} system{}\n", features.has_time ? "hybrid" : "sequential",
                      strategy.prunes_symmetries ? ", with symmetries pruned" : "");
  if (strategy.tries_refutation) text += "  refute: interval relaxation\n";
  for (const Phase& phase : strategy.finding)
    text += fmt::format("  find: {}{}\n", search::describe(phase.stage),
                        phase.has_sweeps ? ", in turns with sweeps of a beam" : "");
  if (strategy.has_improver)
    text += fmt::format("  improve: {}, local search and dropping needless steps\n",
                        features.has_time ? "sweeps of a beam" : "shortcuts");
  for (const Phase& phase : strategy.improving)
    text += fmt::format("  improve: {}\n", search::describe(phase.stage));
  return text;
}

}  // namespace skua::solver
