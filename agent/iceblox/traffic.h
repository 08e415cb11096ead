#pragma once

// When flames may pass each cell, and how likely that is, by the odds of their turns.

#include "physics/iceblox/game.h"

namespace skua::iceblox {

class Traffic {
 public:
  /// Ice that is about to go, though the board is already without it.
  struct Opening {
    Cell cell{-1, -1};
    int tick = 0;
  };

  /// The expected number of flames that reach a cell's centre at one tick.
  struct Passage {
    Cell cell;
    int tick;
    int previous;  ///< Of the same cell.
    float total = 0;
    std::array<float, kDirections.size()> by_heading{};
  };

  /// Ticks count from now. For ice, it gives the flames that would come in if it were gone.
  Traffic(const Situation& now, const Opening& opening, int horizon_ticks);

  void for_each_at(Cell cell, const auto& visit) const {
    for (int id = latest_[cell]; id != kNone; id = passages_[static_cast<std::size_t>(id)].previous)
      visit(passages_[static_cast<std::size_t>(id)]);
  }

 private:
  static constexpr int kNone = -1;

  void add(Cell cell, int tick, std::size_t heading, float chance);
  void spread(const Situation& now, const Opening& opening, Passage from);

  std::vector<Passage> passages_;
  Grid<int> latest_;
};

}  // namespace skua::iceblox
