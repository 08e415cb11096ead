#pragma once

#include <span>

#include "planner/heuristics/subgoal_graph.h"
#include "support/work.h"

namespace skua::numeric {

/// The parts of the goal.
inline std::span<const heuristics::NodeId> goals_of(const heuristics::SubgoalGraph& graph) {
  const heuristics::SubgoalGraph::Subgoal& goal = graph.nodes[graph.goal];
  return goal.kind == heuristics::SubgoalGraph::Subgoal::Kind::all ? goal.children.in(graph.node_lists)
                                                                   : std::span(&graph.goal, 1);
}

inline Work work_of_estimate(const heuristics::SubgoalGraph& graph) {
  return 30 + graph.nodes.size() + graph.achievers.size() + graph.net_effects.size() +
         graph.code->instructions.size();
}

}  // namespace skua::numeric
