#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "planner/heuristics/interval_relaxation.h"
#include "planner/heuristics/subgoaling.h"
#include "planner/search/search_space.h"

namespace skua::search {

/// A move that has not been made yet.
struct Edge {
  StateId parent;
  Move move;
};

/// All that the default search needs to know about the state at the end of an edge.
struct Prospect {
  struct Option {
    Move move;
    float goal_distance;  ///< Of the state that it leads to.
    bool is_preferred;
    bool is_goal;
  };

  bool is_worth_storing = false;
  std::vector<Word> state;
  std::uint32_t hash = 0;
  float additive = 0;
  float relaxed_plan = 0;
  float interval = 0;
  float goal_distance = 0;
  float own = 0;  ///< The estimate of the caller's heuristic.
  std::vector<Option> options;
};

/// One thread's share of the default search. It only reads the space, so that threads need no locks.
class Prospector {
 public:
  Prospector(SearchSpace& space, std::size_t thread, const heuristics::SubgoalGraph& graph,
             const heuristics::HeuristicFactory& own);

  /// Without an edge, it examines the initial state.
  void examine(std::optional<Edge> edge, Prospect& prospect);

  static bool uses_intervals(const ground::Task& task);

 private:
  bool estimate(dynamics::StateView state, Prospect& prospect);
  void add_option(Move move, bool is_preferred, Prospect& prospect);

  SearchSpace& space_;
  dynamics::Simulator& simulator_;
  BudgetPoller poller_;
  SymmetryFilter symmetry_;
  heuristics::Subgoaling subgoaling_;
  std::unique_ptr<heuristics::Heuristic> goal_distance_;
  std::unique_ptr<heuristics::IntervalRelaxation> intervals_;
  std::unique_ptr<heuristics::Heuristic> own_;
  std::vector<ground::ActionId> actions_;
};

}  // namespace skua::search
