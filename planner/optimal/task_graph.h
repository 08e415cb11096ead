#pragma once

#include "planner/ground/task.h"
#include "planner/optimal/automorphisms.h"

namespace skua::optimal {

/// A graph whose automorphisms keep the actions, axioms, constraint, goal and metric of a task without time,
/// but not its initial state. Its first vertices are the facts, and then the fluents.
ColouredGraph graph_of(const ground::Task& task, const Budget& budget);

}  // namespace skua::optimal
