#pragma once

#include "planner/search/greedy_run.h"

namespace skua::search {

/// A plan as a path through the states of a space, for the methods that change it move by move. Its work is
/// counted in that of the run.
class StoredPlan {
 public:
  StoredPlan(SearchSpace& space, GreedyRun& run) : space_(space), cursor_(space.cursor()), run_(run) {}

  /// Takes the path to this goal, at which the cursor must be.
  void keep(StateId goal);
  /// Takes those of the moves that can be made, if they reach the goal.
  bool adopt(std::span<const Move> moves);
  /// Whether the state at the cursor is cheaper, or as cheap and with an earlier schedule.
  bool is_beaten();
  /// Makes those of the moves that can be made. Unless it `stores` the states, it returns `from`.
  StateId replay(StateId from, std::span<const Move> moves, bool stores);
  /// Action elimination: leaves out one move and all that then cannot be made, for about this much work. The
  /// next call goes on where this one stops.
  void drop_needless_moves(Work most_work);

  StateId goal() const { return goal_; }
  double cost() const { return cost_; }
  const std::vector<Move>& moves() const { return moves_; }
  std::vector<Move> moves_by_time();

 private:
  SearchSpace& space_;
  Cursor& cursor_;
  GreedyRun& run_;
  StateId goal_{};
  std::vector<Move> moves_;
  std::size_t untried_ = 0;  ///< Elimination works from the last move back, and has yet to try this many.
  double cost_ = heuristics::kDeadEnd;
  double lateness_ = 0;
};

/// What a plan gets of action elimination before it is offered, since one that is only shorter would not
/// replace it later.
inline constexpr Work kWorkForElimination = 300'000;

}  // namespace skua::search
