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

struct Estimates {
  float additive = 0;
  float relaxed_plan = 0;
  float interval = 0;
  float own = 0;  ///< From the caller's heuristic.
};

/// All that the default search needs to know about the state at the end of an edge.
struct Prospect {
  struct Option {
    Move move;
    bool is_preferred;
    // Of the state that it leads to.
    bool is_goal = false;
    float goal_distance = 0;
    std::optional<Estimates> estimates = std::nullopt;  ///< Only where judging every successor is cheap.
  };

  enum class Verdict { useless, too_late, worth_storing };

  Verdict verdict = Verdict::useless;
  double time = 0;
  std::vector<Word> state;
  std::uint32_t hash = 0;
  Estimates estimates;
  float goal_distance = 0;
  std::vector<Option> options;
};

/// One thread's share of the default search. It only reads the space, so that threads need no locks.
class Prospector {
 public:
  Prospector(SearchSpace& space, std::size_t thread, const heuristics::SubgoalGraph& graph,
             const heuristics::HeuristicFactory& own);

  /// Without an edge, it examines the initial state. A state later than `latest` is not judged.
  void examine(std::optional<Edge> edge, double latest, Prospect& prospect);

  static bool uses_intervals(const ground::Task& task);

 private:
  /// Empty for a dead end. The interval estimate is the dearest, so it can be given instead.
  std::optional<Estimates> estimate(dynamics::StateView state, std::optional<float> interval = std::nullopt);
  void list_options(dynamics::StateView state, std::vector<Prospect::Option>& options);
  /// False if the option leads nowhere new.
  bool try_option(const Prospect& from, Prospect::Option& option);

  SearchSpace& space_;
  dynamics::Simulator& simulator_;
  BudgetPoller poller_;
  std::size_t graph_size_;
  SymmetryFilter symmetry_;
  heuristics::Subgoaling subgoaling_;
  std::unique_ptr<heuristics::Heuristic> goal_distance_;
  std::unique_ptr<heuristics::IntervalRelaxation> intervals_;
  std::unique_ptr<heuristics::Heuristic> own_;
  std::vector<ground::ActionId> actions_;
};

}  // namespace skua::search
