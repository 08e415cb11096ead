#pragma once

// A driver decides the order in which states are expanded. It gets a space that holds only the initial state,
// and finds its evaluators and its open list in the space's stage. It works in short steps, so that a search
// can be left and resumed.

#include <limits>

#include "planner/search/search_space.h"

namespace skua::search {

enum class Progress {
  going_on,
  stopped,    ///< The client has what it wanted.
  exhausted,  ///< No state is left.
  gave_up,    ///< The stage has used up its expansions or its patience.
};

class Driver {
 public:
  Driver() = default;
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  virtual ~Driver() = default;

  /// Expands one batch of states.
  virtual Progress step() = 0;
  /// The size of its own lists.
  virtual std::size_t bytes() const { return 0; }
  /// No plan that it has yet to offer costs less, unless the space has lost it.
  virtual double bound() const { return -std::numeric_limits<double>::infinity(); }
};

/// As UPMurphi searches: a wait and an action each count as one, and the goal is tested as states are made.
std::unique_ptr<Driver> breadth_first(SearchSpace& space);
std::unique_ptr<Driver> depth_first(SearchSpace& space);
/// Greedy best-first search that stores and evaluates every successor.
std::unique_ptr<Driver> eager_greedy(SearchSpace& space);
/// Greedy best-first search over edges, with preferred moves and long waits. A state is stored only when the
/// edge to it has its turn.
std::unique_ptr<Driver> lazy_greedy(SearchSpace& space);
/// Weighted A* on the first evaluator. The cost of a state is the metric; without one it is the time, or the
/// number of actions. A state that is reached more cheaply is opened again.
std::unique_ptr<Driver> astar(SearchSpace& space);
/// Lazy greedy search that lets its first evaluator look ahead, and drops the needless moves of its plans.
std::unique_ptr<Driver> lookahead(SearchSpace& space);

/// One search from the initial state, by the driver that its stage names.
class Search {
 public:
  Search(std::unique_ptr<TransitionSystem> system, const heuristics::Context& context, Stage stage,
         Statistics& statistics, Client client);

  /// It must not be called again once it has answered anything but `going_on`.
  Progress step();
  /// Steps to the end.
  Progress run();
  double bound() const { return driver_ ? driver_->bound() : -std::numeric_limits<double>::infinity(); }

  const std::unique_ptr<TransitionSystem> system;
  const Stage stage;
  SearchSpace space;

 private:
  Progress begin();

  std::unique_ptr<Driver> driver_;
};

}  // namespace skua::search
