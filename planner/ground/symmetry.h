#pragma once

#include <vector>

#include "planner/ground/task.h"
#include "support/budget.h"

namespace skua::ground {

/// Two objects that can trade places throughout the task, such as two identical tanks. In a state that the
/// trade leaves as it is, whatever an action does with the second alone, another does with the first.
struct Swap {
  std::pair<pddl::ObjectId, pddl::ObjectId> objects;
  std::vector<std::pair<FactId, FactId>> facts;
  std::vector<std::pair<FluentId, FluentId>> fluents;
};

struct Symmetries {
  std::vector<Swap> swaps;
  /// For each action, the swaps that make it redundant; empty if there are no swaps.
  IdVector<ActionId, std::vector<std::uint32_t>> redundant_under;
};

Symmetries find_symmetries(const pddl::Task& lifted, const Task& task, const Budget& budget);

}  // namespace skua::ground
