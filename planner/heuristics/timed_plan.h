#pragma once

#include "planner/heuristics/evaluator.h"

namespace skua::heuristics {

/// What the relaxed plan counts beside its steps, each of which costs 1.
struct PlanWeights {
  double time = 0;            ///< The cost of reaching a subgoal later by a typical duration.
  double effort = 0;          ///< The cost of a typical action's own duration and price.
  double noise = 0;           ///< The most by which an action's cost is raised at random, as a share of it.
  bool goes_by_goal = false;  ///< It looks ahead to one part of the goal at a time.
};

/// The length of a relaxed plan that knows the schedule so far. Of two ways to a subgoal it takes the one
/// that is shorter, cheaper by the metric and sooner done, so it shares work among idle agents. It uses no
/// action outside its windows, and a state whose goal it then cannot reach is hopeless. It can look ahead.
EvaluatorSpec timed_plan(PlanWeights weights);

}  // namespace skua::heuristics
