#pragma once

// A local look at what the flames could do at worst, and at the ways out.

#include <optional>

#include "physics/iceblox/game.h"

namespace skua::iceblox {

class Danger {
 public:
  explicit Danger(const Situation& now);

  /// Whether the penguin would still have a way out after this key, or as good a one as after any other.
  /// `daring`, from 0 to 1, settles for less.
  bool allows(Key key, double daring) const;
  /// The key that keeps the flames away longest.
  Key escape() const;
  /// What a route should pay to pass each cell.
  Grid<int> tolls() const;

 private:
  struct Visit {
    Cell cell;
    int tick;        ///< When the penguin is there.
    int flame_tick;  ///< When a flame could be, following it if need be.
  };

  int outlook(Key key) const;
  int outlook_towards(Cell direction) const;
  template <class Start>
  int best_over_margins(const Start& start) const;
  std::optional<Visit> go(const Visit& from, Cell direction, int margin_ticks) const;
  int safe_ticks(const Visit& start, int margin_ticks) const;

  const Situation& now_;
  int penguin_cell_ticks_;
  int flame_cell_ticks_;
  /// The soonest that a flame could be in each cell.
  Grid<int> flame_ticks_;
};

}  // namespace skua::iceblox
