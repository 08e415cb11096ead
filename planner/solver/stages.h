#pragma once

// The searches that the portfolios are made of.

#include "planner/heuristics/timed_plan.h"
#include "planner/model/grounding.h"
#include "planner/search/stage.h"
#include "planner/solver/options.h"

namespace skua::solver {

/// For a first plan on the grid: what the options ask for or else, after a short probe, many queues at once.
std::vector<search::Stage> grid_stages(const model::Grounding& source, const Options& options);

enum class Lookahead : bool { off, on };

/// The relaxed plan alone, which is enough for most temporal tasks and costs nothing to set up.
search::Stage quick_stage(const Options& options, heuristics::PlanWeights weights, Lookahead lookahead);
/// With landmarks and novelty too.
search::Stage thorough_stage(const Options& options, heuristics::PlanWeights weights, Lookahead lookahead);
/// For a temporal task with every action split.
search::Stage split_stage(const Options& options);

search::Stage weighted_astar_stage(double weight);
/// It meets plans early, and sees every state that costs less than the best.
search::Stage branch_and_bound_stage();
search::Stage admissible_astar_stage();

}  // namespace skua::solver
