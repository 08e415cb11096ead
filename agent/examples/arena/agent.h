#pragma once

#include "agent/examples/arena/planners.h"
#include "agent/loop/executive.h"

namespace skua::arena {

enum class Emergency { under_attack, facing_enemy, enemy_in_the_way };

/// Learns the enemy's usual routes from where it has been sensed.
class RouteMemory {
 public:
  explicit RouteMemory(const Maze& maze) : maze_(maze), sightings_(maze.walls.size(), 0) {}
  void note(const Senses& senses);
  /// Where it was a moment ago; or else where it is most often, among the places not looked at lately.
  Cell expected(const Senses& senses) const;
  /// Far from its usual routes and from where it was last, and not far from here.
  Cell hideout(const Senses& senses) const;

 private:
  const Maze& maze_;
  Grid<int> sightings_;
  Grid<long> looked_at_{sightings_.size(), -1000};
  std::optional<Cell> last_;
  long last_at_ = 0;
};

class Agent : loop::Mind<Move, Emergency, Order> {
 public:
  Agent(const Maze& maze, Planner planner, bool pre_empts, loop::Pace pace);
  /// Called at every tick, so it senses ten times a second.
  Order act(const Senses& senses);
  std::span<const Move> plan() const { return executive_.rest(); }
  const loop::Tally& tally() const { return executive_.tally(); }

 private:
  Job choose_goal() override;
  bool holds(std::span<const Move> rest) override;
  std::vector<Emergency> emergencies(const Move& move) override;
  std::optional<Order> perform(const Move& move) override;
  Order wait() override;

  int enemy_health() const;
  Order hide() const;

  const Maze& maze_;
  Planner planner_;
  bool pre_empts_;
  RouteMemory memory_;
  std::optional<Senses> now_;
  int enemy_healing_ = 0;
  Senses planned_with_{};
  loop::Executive<Move, Emergency, Order> executive_;
};

}  // namespace skua::arena
