#pragma once

// A driver decides the order in which states are expanded. It gets a space that holds only the initial state,
// and finds its evaluators and its open list in the space's stage.

#include "planner/search/search_space.h"

namespace skua::search {

enum class Ending {
  stopped,    ///< The client has what it wanted.
  exhausted,  ///< No state is left.
  gave_up,    ///< The stage has used up its expansions.
};

/// As UPMurphi searches: a wait and an action each count as one, and the goal is tested as states are made.
Ending breadth_first(SearchSpace& space);
Ending depth_first(SearchSpace& space);
/// Greedy best-first search that stores and evaluates every successor.
Ending eager_greedy(SearchSpace& space);
/// Greedy best-first search over edges, with preferred moves and long waits. A state is stored only when the
/// edge to it has its turn.
Ending lazy_greedy(SearchSpace& space);
/// Weighted A* on the first evaluator. The cost of a state is the metric; without one it is the time, or the
/// number of actions. A state that is reached more cheaply is opened again.
Ending astar(SearchSpace& space);

/// Lazy greedy search that lets its first evaluator look ahead. Once it has a plan, it restarts from parts of
/// that to find better ones.
Ending restarts(SearchSpace& space);

/// Stores the initial state, and runs the driver that the space's stage names.
Ending run_stage(SearchSpace& space);

}  // namespace skua::search
