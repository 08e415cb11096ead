#include "planner/solver/temporal_strategy.h"

#include <fmt/format.h>

#include "planner/heuristics/landmarks.h"
#include "planner/heuristics/novelty.h"
#include "planner/heuristics/timed_plan.h"

namespace skua::solver {
namespace {

using ground::Encoding;
using heuristics::PlanWeights;

enum class Lookahead : bool { off, on };

/// The relaxed plan alone, which is enough for most tasks and costs nothing to set up.
search::Stage quick_stage(const Options& options, PlanWeights weights, Lookahead lookahead) {
  constexpr std::size_t kBoost = 1000;
  search::Stage stage{.driver = "restarts",
                      .evaluators = {heuristics::timed_plan(weights)},
                      .open_list = {.alternatives = {{.is_for_preferred = true}, {}}, .boost = kBoost},
                      .prunes_by_cost = true,
                      .looks_ahead = lookahead == Lookahead::on,
                      .reopenings = 2};
  if (options.heuristic) {
    stage.evaluators.push_back(*options.heuristic);
    stage.open_list.alternatives.push_back({1, 0});
  }
  return stage;
}

search::Stage thorough_stage(const Options& options, PlanWeights weights, Lookahead lookahead) {
  search::Stage stage = quick_stage(options, weights, lookahead);
  for (const heuristics::EvaluatorSpec& spec :
       {heuristics::landmarks(), heuristics::novelty_of(stage.evaluators.front(), 0)}) {
    for (const bool is_for_preferred : {true, false})
      stage.open_list.alternatives.push_back({stage.evaluators.size(), 0, is_for_preferred});
    stage.evaluators.push_back(spec);
  }
  return stage;
}

/// With every action split, the order of happenings decides what still fits, so a state is tried with
/// several.
search::Stage split_stage(const Options& options) {
  constexpr std::uint32_t kSchedulesPerState = 8;
  search::Stage stage = thorough_stage(options, {}, Lookahead::off);
  stage.reopenings = kSchedulesPerState;
  stage.reopens_any = true;
  return stage;
}

Work improvement_work(const pddl::Task& task, Aim aim) {
  if (aim == Aim::first) return 0;
  if (aim == Aim::anytime) return 1000 * kWorkPerSecond;
  return aim == Aim::good && task.problem.metric ? kWorkPerSecond : kWorkPerSecond / 300;
}

}  // namespace

std::optional<TemporalStrategy> choose_temporal_strategy(const pddl::Task& task, const Options& options) {
  if (!ground::is_purely_temporal(task) || options.time.is_discrete() ||
      options.algorithm != Algorithm::automatic || options.plans > 1 || options.aim == Aim::survey)
    return std::nullopt;
  constexpr double kEffort = 5e5;
  TemporalStrategy strategy{
      .opening = {{Encoding::compressed, quick_stage(options, {0.5, 0.5}, Lookahead::on), kEffort / 10},
                  {Encoding::compressed, quick_stage(options, {0.5, 0.5, 0, true}, Lookahead::on),
                   kEffort / 10}},
      .round = {{Encoding::compressed, thorough_stage(options, {0, 1}, Lookahead::on), 2 * kEffort},
                {Encoding::compressed, thorough_stage(options, {3, 0}, Lookahead::off), kEffort},
                {Encoding::compressed, thorough_stage(options, {0, 0}, Lookahead::off), 2 * kEffort},
                {Encoding::compressed, thorough_stage(options, {1, 0.5, 0.5, true}, Lookahead::on), kEffort},
                {Encoding::snaps, split_stage(options), kEffort / 2},
                {Encoding::clocks, {}, kEffort / 8}},
      .growth = 4};
  for (std::vector<TemporalPhase>* phases : {&strategy.opening, &strategy.round}) {
    for (TemporalPhase& phase : *phases) {
      phase.stage.improvement_work = improvement_work(task, options.aim);
      phase.stage.improves_as_long_again = options.aim == Aim::good && task.problem.metric;
    }
  }
  // Only the grid can show that a plan is the best, so all that is wanted here is a plan to beat.
  if (options.aim == Aim::optimal) strategy.round.clear();
  return strategy;
}

std::string describe(const TemporalStrategy& strategy) {
  const auto line = [](const TemporalPhase& phase) -> std::string {
    if (phase.encoding == Encoding::clocks) return "    the hybrid system\n";
    return fmt::format("    {}: {}\n",
                       phase.encoding == Encoding::snaps ? "every action split" : "actions compressed",
                       search::describe(phase.stage));
  };
  std::string text =
      "Features: durative actions or timed effects, and nothing continuous\nStrategy: the temporal system\n  "
      "first:\n";
  for (const TemporalPhase& phase : strategy.opening) text += line(phase);
  if (strategy.round.empty()) return text;
  text += fmt::format("  then in rounds, each {} times as long as the last:\n", strategy.growth);
  for (const TemporalPhase& phase : strategy.round) text += line(phase);
  return text;
}

}  // namespace skua::solver
