#pragma once

// The heuristics on the subgoaling relaxation, which subgoal_graph.h describes.

#include "planner/heuristics/evaluator.h"

namespace skua::heuristics {

/// h_add: the sum of the steps that each subgoal needs on its own.
EvaluatorSpec hadd();
/// h_mrp: the size of a relaxed plan, whose actions it prefers. Beside h_add it costs almost nothing more.
EvaluatorSpec hmrp();
/// h_max: never more than the true cost. It is zero, apart from dead ends, if the metric may fall.
EvaluatorSpec hmax();
/// The cost by the metric of the relaxed plan that is cheapest by it.
EvaluatorSpec priced_plan();

}  // namespace skua::heuristics
