#pragma once

// After Qsmodels: a duel in a maze, with health and ammunition. A tick is a tenth of a second.

#include <optional>

#include "support/grid.h"
#include "support/random.h"

namespace skua::arena {

inline constexpr int kStartHealth = 100;
inline constexpr int kMostHealth = 200;
inline constexpr int kStartAmmo = 10;
inline constexpr int kHealthBonus = 30;
inline constexpr int kAmmoBonus = 10;
inline constexpr int kDamage = 12;
inline constexpr double kHitChance = 0.7;

struct Item {
  enum class Kind { health, ammo };
  Kind kind;
  Cell cell;
  int absent_ticks = 0;
};

/// What both fighters know from the start.
struct Maze {
  explicit Maze(Random& random);

  bool is_open(Cell cell) const { return walls.contains(cell) && walls[cell] == 0; }
  bool is_in_sight(Cell from, Cell to) const;
  int steps(Cell from, Cell to) const { return distances[to][from]; }
  /// The next cell on a shortest way.
  Cell towards(Cell from, Cell to) const;

  Grid<char> walls;
  Grid<Grid<int>> distances;
  std::vector<Cell> open_cells;
};

struct Fighter {
  Cell cell;
  int health = kStartHealth;
  int ammo = kStartAmmo;
  int busy_ticks = 0;  ///< After a step or a shot.
  int damage_dealt = 0;
  long hurt_at = -100;
  long fired_at = -100;
};

/// What one fighter senses.
struct Senses {
  long tick;
  Fighter self;
  std::vector<Item> items;
  std::optional<Cell> enemy;  ///< If it is in sight, or close enough to be heard.
  bool sees_enemy;
};

struct Order {
  std::optional<Cell> step = std::nullopt;
  bool fires = false;
};

class Duel {
 public:
  explicit Duel(std::uint64_t seed);

  Senses senses(std::size_t fighter) const;
  void advance(const std::array<Order, 2>& orders);
  /// After five minutes it is a draw.
  bool is_over() const;
  bool is_won_by(std::size_t fighter) const {
    return fighters[fighter].health > 0 && fighters[1 - fighter].health <= 0;
  }

  Random random;
  Maze maze;
  std::vector<Item> items;
  std::array<Fighter, 2> fighters;
  long tick = 0;

 private:
  void take_items(Fighter& fighter);
};

/// The opponent: a finite-state machine that patrols a round of its own.
class Bot {
 public:
  Bot(const Maze& maze, std::uint64_t seed);
  Order act(const Senses& senses);

 private:
  enum class Mode { patrol, attack, chase, heal, rearm };
  Mode next_mode(const Senses& senses) const;

  const Maze& maze_;
  std::vector<Cell> round_;
  std::size_t next_stop_ = 0;
  Mode mode_ = Mode::patrol;
  Cell last_seen_;
};

}  // namespace skua::arena
