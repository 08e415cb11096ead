#include "planner/search/stored_plan.h"

namespace skua::search {

void StoredPlan::keep(StateId goal) {
  goal_ = goal;
  cost_ = run_.cost();
  lateness_ = cursor_.lateness();
  std::vector<Edge> path;
  space_.store.path_to(goal, path);
  moves_.clear();
  for (const Edge edge : path) moves_.push_back(edge.move);
  untried_ = moves_.size();
}

bool StoredPlan::adopt(std::span<const Move> moves) {
  const StateId end = replay(kInitialState, moves, true);
  if (!cursor_.is_goal()) return false;
  keep(end);
  return true;
}

bool StoredPlan::is_beaten() {
  const double cost = run_.cost();
  const double tolerance = space_.task.source.cost_tolerance;
  return cost < cost_ - tolerance || (cost <= cost_ + tolerance && cursor_.lateness() < lateness_);
}

StateId StoredPlan::replay(StateId from, std::span<const Move> moves, bool stores) {
  cursor_.go_to(from, std::nullopt);
  for (const Move move : moves) {
    const bool is_made = cursor_.step(move);
    run_.work += is_made ? GreedyRun::kWorkOfStep : 2;
    if (is_made && stores) from = space_.store.add_waypoint(cursor_.state(), from, move);
  }
  return from;
}

void StoredPlan::drop_needless_moves(Work most_work) {
  // Dropping a move leaves the states before it as they are, so one path serves the whole pass.
  std::vector<Edge> path;
  space_.store.path_to(goal_, path);
  for (const Work limit = run_.work + most_work; untried_ > 0 && run_.work < limit;) {
    const std::size_t place = --untried_;
    const std::vector<Move> rest(moves_.begin() + static_cast<std::ptrdiff_t>(place) + 1, moves_.end());
    replay(path[place].parent, rest, false);
    if (cursor_.is_goal() && run_.cost() <= cost_) {
      keep(replay(path[place].parent, rest, true));
      untried_ = place;
    }
  }
}

std::vector<Move> StoredPlan::moves_by_time() {
  std::vector<Move> moves = moves_;
  cursor_.go_to(goal_, std::nullopt);
  cursor_.sort_by_time(moves);
  return moves;
}

}  // namespace skua::search
