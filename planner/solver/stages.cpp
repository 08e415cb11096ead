#include "planner/solver/stages.h"

#include "planner/heuristics/goal_distance.h"
#include "planner/heuristics/interval_relaxation.h"
#include "planner/heuristics/landmarks.h"
#include "planner/heuristics/novelty.h"
#include "planner/heuristics/subgoal_evaluators.h"

namespace skua::solver {
namespace {

using heuristics::EvaluatorSpec;
using search::Stage;

/// A tiny task is done before the heuristics are even built, and with a shortest plan. For a metric that
/// rewards, the first plan says little, so the probe runs to its end and keeps the best.
Stage probe(const model::Grounding& source, const Parameters& parameters) {
  const std::optional<pddl::Metric>& metric = source.lifted->problem.metric;
  return {.driver = "breadth-first",
          .runs_to_end = metric && metric->direction == pddl::Metric::Direction::maximize,
          .max_expansions = static_cast<std::size_t>(parameters.probe_size) /
                            std::max<std::size_t>(1, source.ground.actions.size())};
}

/// No one heuristic suits every task, so several queues over the same edges take turns.
Stage multi_queue(const ground::Task& task, const Options& options) {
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
  if (const auto left_out = static_cast<std::ptrdiff_t>(options.parameters.without_queue); left_out > 0)
    queues.erase(queues.begin() + left_out - 1);
  // The layers of the interval relaxation tell little without flows, and cost too much on a large task.
  const std::size_t formulas = task.formulas.expression_count() + task.formulas.condition_count();
  if (!task.processes.empty() && static_cast<double>(formulas) <= options.parameters.interval_formulas)
    queues.push_back({add(heuristics::interval_steps()), additive});
  if (options.heuristic) queues.push_back({add(*options.heuristic), additive});
  return stage;
}

}  // namespace

std::vector<Stage> grid_stages(const model::Grounding& source, const Options& options) {
  switch (options.algorithm) {
    case Algorithm::breadth_first:
      return {{"breadth-first"}};
    case Algorithm::depth_first:
      return {{"depth-first"}};
    case Algorithm::greedy:
      return {{"eager-greedy", {options.heuristic.value_or(heuristics::hadd())}}};
    case Algorithm::astar:
      return {{"astar", {options.heuristic.value_or(heuristics::hmax())}}};
    case Algorithm::automatic:
      break;
  }
  if (options.heuristic) return {multi_queue(source.ground, options)};
  return {probe(source, options.parameters), multi_queue(source.ground, options)};
}

Stage quick_stage(const Options& options, heuristics::PlanWeights weights, Lookahead lookahead) {
  constexpr std::size_t kBoost = 1000;
  Stage stage{.driver = "lookahead",
              .evaluators = {heuristics::timed_plan(weights)},
              .open_list = {.alternatives = {{.is_for_preferred = true}, {}}, .boost = kBoost},
              .looks_ahead = lookahead == Lookahead::on,
              .reopenings = 2};
  if (options.heuristic) {
    stage.evaluators.push_back(*options.heuristic);
    stage.open_list.alternatives.push_back({1, 0});
  }
  return stage;
}

Stage thorough_stage(const Options& options, heuristics::PlanWeights weights, Lookahead lookahead) {
  Stage stage = quick_stage(options, weights, lookahead);
  for (const EvaluatorSpec& spec :
       {heuristics::landmarks(), heuristics::novelty_of(stage.evaluators.front(), 0)}) {
    for (const bool is_for_preferred : {true, false})
      stage.open_list.alternatives.push_back({stage.evaluators.size(), 0, is_for_preferred});
    stage.evaluators.push_back(spec);
  }
  return stage;
}

// The order of happenings decides what still fits, so a state is tried with several.
Stage split_stage(const Options& options) {
  constexpr std::uint32_t kSchedulesPerState = 8;
  Stage stage = thorough_stage(options, {}, Lookahead::off);
  stage.reopenings = kSchedulesPerState;
  stage.reopens_any = true;
  return stage;
}

Stage weighted_astar_stage(double weight) {
  return {.driver = "astar",
          .evaluators = {heuristics::priced_plan()},
          .cost_weight = 1 / weight,
          .prunes_by_cost = true};
}

Stage branch_and_bound_stage() {
  return {.driver = "astar", .evaluators = {heuristics::hmrp()}, .cost_weight = 0, .prunes_by_cost = true};
}

Stage admissible_astar_stage() {
  return {.driver = "astar", .evaluators = {heuristics::hmax()}, .prunes_by_cost = true};
}

}  // namespace skua::solver
