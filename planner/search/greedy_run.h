#pragma once

#include <deque>

#include "planner/search/search_space.h"

namespace skua::search {

/// Lazy greedy search with lookahead, on one thread. From each state that it expands, the stage's first
/// evaluator walks on as far as it can, and the state reached is expanded at once.
///
/// It can be run many times in one space, and each run forgets which states the earlier ones have seen.
class GreedyRun final : heuristics::Walker {
 public:
  struct Setting {
    StateId root = kInitialState;
    std::size_t patience = SIZE_MAX;  ///< It gives up after this many expansions with no new lowest estimate.
    std::size_t max_lookahead = SIZE_MAX;  ///< In moves.
    double bound = heuristics::kDeadEnd;   ///< States that cost this much are dropped.
  };

  /// The work of one move, beside that of one node of a relaxation.
  static constexpr std::size_t kWorkOfStep = 60;

  explicit GreedyRun(SearchSpace& space);

  void begin(const Setting& setting);
  /// Expands one state, and returns it if it is a goal. The cursor is then left there.
  std::optional<StateId> step();
  /// Whether the run has ended for want of states.
  bool is_exhausted() const { return is_exhausted_; }
  bool is_over() const { return is_exhausted_ || stalled_ >= setting_.patience; }
  std::size_t bytes() const { return edges_.size() * sizeof(Edge) + open_->bytes(); }

  /// The metric of the state at the cursor, or without one its time.
  double cost();
  /// Counts the steps and estimates of all runs, in units that take roughly equal time.
  std::size_t work = 0;

 private:
  struct Visit {
    float lateness;
    std::uint32_t reopenings;
  };

  bool take(ground::ActionId action) override;
  dynamics::StateView state() const override { return {space_.task.layout, cursor_.state()}; }
  bool is_done() const override { return has_met_goal_ || walked_.size() >= setting_.max_lookahead; }

  std::optional<StateId> admit(StateId parent, Move move);
  bool expand(StateId id);
  std::optional<StateId> look_ahead(StateId id);
  std::optional<StateId> pop();

  SearchSpace& space_;
  Cursor& cursor_;
  Evaluation& evaluation_;
  std::vector<bool> all_;
  std::vector<bool> none_;
  Setting setting_;
  std::size_t first_state_ = 0;  ///< The states before this one belong to earlier runs.
  std::size_t stalled_ = 0;
  bool is_exhausted_ = false;
  std::optional<StateId> next_;  ///< To be expanded before any edge is taken.
  std::unique_ptr<OpenList> open_;
  std::deque<Edge> edges_;
  std::vector<bool> is_taken_;
  std::deque<Visit> visits_;  ///< For each stored state.
  std::vector<double> estimates_;
  std::vector<double> lowest_;
  std::vector<Move> moves_;
  std::vector<heuristics::Candidate> candidates_;
  std::vector<float> keys_;
  std::vector<Move> walked_;
  std::vector<Word> waypoints_;
  bool has_met_goal_ = false;
  double nearest_on_walk_ = 0;
  int futile_walks_ = 0;
};

}  // namespace skua::search
