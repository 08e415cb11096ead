#include "planner/solver/features.h"

#include <fmt/format.h>

#include "planner/timeline/task.h"

namespace skua::solver {
namespace {

bool has_prices_in_time(const pddl::Problem& problem) {
  return !problem.timed_effects.empty() && problem.metric &&
         problem.metric->value.kind != pddl::Expression::Kind::total_time;
}

}  // namespace

Features::Features(const Situation& now, model::Goal aimed_at)
    : goal(aimed_at),
      options(now.options),
      tuning(options.parameters),
      is_temporal(ground::is_purely_temporal(now.model.lifted(goal)) && !options.time.is_discrete() &&
                  options.algorithm == Algorithm::automatic),
      source(now.model.grounding({goal, is_temporal ? ground::Encoding::compressed : ground::Encoding::clocks,
                                  now.pool.snapshot().delta},
                                 now.budget)),
      has_time(source.lifted->has_time()),
      time_matters(is_temporal || !source.ground.processes.empty() || !source.ground.timed.empty()),
      suits_grid(!is_temporal || static_cast<double>(source.ground.actions.size()) <= tuning.grid_actions),
      is_free_to_choose(options.algorithm == Algorithm::automatic && !options.heuristic),
      has_controls(now.model.task().has_controls()),
      allows_structure(is_free_to_choose && !options.time.is_discrete() &&
                       timeline::Task::can_hold(*source.lifted)),
      allows_timelines(allows_structure && (time_matters || has_controls)),
      suits_timelines(allows_timelines && tuning.timeline_share > 0 &&
                      (has_controls || (!is_temporal && !source.ground.activities.empty()))),
      suits_slots(allows_timelines && suits_grid && !has_controls &&
                  has_prices_in_time(now.model.task().problem)) {}

Phase Features::phase(std::string_view name, std::size_t plans_wanted, Work allowance,
                      std::vector<Entry> entries) const {
  const char* system = is_temporal ? "temporal" : (has_time ? "hybrid" : "sequential");
  return {.name = name,
          .goal = goal,
          .plans_wanted = plans_wanted,
          .allowance = allowance,
          .entries = std::move(entries),
          .features = fmt::format("the {} system, with {} ground actions{}{} and a cost that {}", system,
                                  source.ground.actions.size(),
                                  source.ground.processes.empty() ? "" : ", continuous change",
                                  source.ground.events.empty() ? "" : ", events",
                                  source.cost_never_falls ? "never falls" : "may fall"),
          .cost_tolerance = source.ground.cost_tolerance};
}

}  // namespace skua::solver
