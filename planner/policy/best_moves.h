#pragma once

#include "planner/policy/state_graph.h"

namespace skua::policy {

/// The best way on from one state. Among ways of one cost, that with the fewest moves is best, so following
/// them never leads in a circle.
struct Way {
  double cost = HUGE_VAL;  ///< Infinite if the goal cannot be reached.
  std::uint32_t moves = 0;
  dynamics::Move first{};
};

/// Works back from the goal states. The cost is the metric or, without `by_metric`, the time. Empty if the
/// metric has no best value, since going round in a circle improves it.
std::optional<std::vector<Way>> find_best_ways(const StateGraph& graph, bool by_metric, const Budget& budget);

}  // namespace skua::policy
