#pragma once

// Each algorithm starts from a space that holds its initial state, which is no goal. It returns Next::stop
// when the client says so, and Next::go_on when the space has run out.

#include "planner/search/search_space.h"

namespace skua::search {

/// As UPMurphi searches: a wait and an action each count as one, and the goal is tested as states are made.
Next breadth_first(SearchSpace& space, std::size_t max_expansions = SIZE_MAX);
Next depth_first(SearchSpace& space);
Next greedy_best_first(SearchSpace& space, const heuristics::HeuristicFactory& heuristic);
/// The default. The caller's heuristic, if any, gets a queue beside the built-in ones.
Next multi_queue(SearchSpace& space, const heuristics::HeuristicFactory& own);

struct CostPolicy {
  /// 1 for A*. With 0 the order is greedy, and costs only prune and reopen.
  double cost_weight = 1;
  /// States that cost this much are dropped. It may fall during the search.
  const double* bound = nullptr;
};

/// The cost of a state is the metric; without one it is the time, or the number of actions. A state that is
/// reached more cheaply is opened again.
Next astar(SearchSpace& space, const heuristics::HeuristicFactory& heuristic, const CostPolicy& policy = {});

}  // namespace skua::search
