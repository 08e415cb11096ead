#pragma once

// After AI-LIVE: a stage of cells, walls, actors and things, and the rules for acting in it.

#include <cstdint>
#include <optional>
#include <string>

#include "support/grid.h"

namespace skua::household {

struct Thing {
  int weight = 1;
  Cell cell{};
  std::optional<std::size_t> carrier = std::nullopt;
  bool operator==(const Thing&) const = default;
};

struct Actor {
  Cell cell;
  int capacity = 0;
  int steps = 0;  ///< The actions that it has been allowed.
  bool is_present = true;
};

struct Action {
  enum class Kind { move, pick_up, put_down, wait, done };
  Kind kind = Kind::wait;
  Cell cell{};  ///< Where to step, or to put the thing.
  std::size_t thing = 0;
};

struct Room {
  /// Every thing can be reached without moving another.
  static Room random(std::uint64_t seed, Cell size = {13, 9}, int things = 8);

  /// Neither a wall, nor a thing on the floor, nor an actor.
  bool is_free(Cell cell) const;
  /// Whether all that can now be reached from `from` still could with `cell` taken.
  bool can_spare(Cell cell, Cell from) const;
  int room_left(std::size_t actor) const;
  int carried(std::size_t actor) const;

  /// The new actor comes in carrying a heavy box. Empty if there is no space for it.
  std::optional<std::size_t> admit();
  /// Why it is refused, or nothing if it is done.
  std::string apply(std::size_t actor, const Action& action);

  Grid<char> walls;
  std::vector<Thing> things{};
  std::vector<Actor> actors{};
};

/// The cells to walk, by A*, to get next to `to`. Empty if there is no way.
std::optional<std::vector<Cell>> find_path(const Room& room, Cell from, Cell to);

}  // namespace skua::household
