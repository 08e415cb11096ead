#pragma once

#include <cstdint>

#include "support/grid.h"

namespace skua::iceblox {

enum class Ground : std::uint8_t { floor, rock, ice, iced_coin, coin };

struct Tile {
  Ground ground = Ground::floor;
  std::uint8_t cracks = 0;

  bool is_open() const { return ground == Ground::floor || ground == Ground::coin; }
  bool is_ice() const { return ground == Ground::ice || ground == Ground::iced_coin; }
  bool has_coin() const { return ground >= Ground::iced_coin; }
  bool operator==(const Tile&) const = default;
};

using Board = Grid<Tile>;

inline bool is_open(const Board& board, Cell cell) {
  return board.contains(cell) && board[cell].is_open();
}

/// Where the ice at `cell` would stop if it were pushed: `cell` itself if it would crack instead. A freed
/// coin stops it too.
template <class AnyBoard>
Cell slide_end(const AnyBoard& board, Cell cell, Cell direction) {
  if (board[cell].cracks > 0) return cell;
  while (board.contains(cell + direction) && board[cell + direction].ground == Ground::floor)
    cell = cell + direction;
  return cell;
}

}  // namespace skua::iceblox
