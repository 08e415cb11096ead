#pragma once

// After iThink: a character with a sensor, an action manager and a brain finds a gun or a knife among tagged
// objects, and attacks the player.

#include <deque>
#include <map>

#include <skua/planner.h>

#include "support/grid.h"
#include "support/random.h"

namespace skua::shooter {

struct GameObject {
  std::string name;
  std::vector<std::string> tags;
  Cell cell{};  ///< For a direction, its step.

  bool has(std::string_view tag) const;
};

/// The game itself, which knows nothing of planning.
struct Yard {
  explicit Yard(std::uint64_t seed);

  bool is_open(Cell cell) const { return walls.contains(cell) && walls[cell] == 0; }
  /// Whether nothing stands between the two, along the direction.
  bool sees(Cell from, Cell to, Cell direction) const;
  void move_player();

  Random random;
  Grid<char> walls;
  std::deque<GameObject> objects;
  GameObject* player;
  Cell character;
  Cell facing{1, 0};
  const GameObject* weapon = nullptr;
  bool is_player_down = false;
};

/// Tells the world about every tagged object, and then about what changes.
class Sensor {
 public:
  Sensor(Yard& yard, World& world);
  void update();
  Object place_at(Cell cell) const { return places_.at(cell); }

 private:
  Yard& yard_;
  World& world_;
  std::map<Cell, Object> places_;
  std::map<Cell, Object> directions_;
  std::vector<Object> weapons_;
};

/// Declares the actions, and carries one out in the game.
struct ActionManager {
  static const Domain& domain();
  /// Throws std::logic_error if the game does not allow it.
  static void perform(const Step& step, Yard& yard);
};

class Brain {
 public:
  Brain(Yard& yard, Search search);
  /// Senses, and plans afresh.
  Plan think();
  std::size_t groundings() const { return world_.groundings(); }

 private:
  Yard& yard_;
  World world_;
  Sensor sensor_;
  PlanOptions options_;
};

class Game {
 public:
  Game(std::uint64_t seed, Search search) : yard(seed), brain(yard, search) {}
  /// The character replans and takes one step. Now and then the player moves.
  void tick();
  bool is_over() const;

  Yard yard;
  Brain brain;
  Plan plan;
  std::vector<double> plan_seconds;
};

}  // namespace skua::shooter
