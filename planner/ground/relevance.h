#pragma once

#include "planner/ground/task.h"
#include "support/budget.h"

namespace skua::ground {

/// What can bear on the goal, found by working backwards from it.
struct Relevance {
  IdVector<FactId, bool> facts;
  IdVector<FluentId, bool> deciding;  ///< Fluents that can change what happens.
  IdVector<FluentId, bool> costing;   ///< Fluents that the metric depends on.
  IdVector<ActionId, bool> actions;
  bool ranks_plans = true;  ///< As in a ground task.
};

/// With `ranks_plans`, a fluent is deciding unless it only ever adds to the metric.
Relevance find_relevance(const Task& task, bool ranks_plans, const Budget& budget);

}  // namespace skua::ground
