#pragma once

// A* path planning in which pushing and crushing change the board, with the paper's costs.

#include <optional>

#include "physics/iceblox/board.h"

namespace skua::iceblox {

inline constexpr int kMoveCost = 1;
inline constexpr int kPushCost = 1;
inline constexpr int kCrushCost = 7;
inline constexpr int kCornerCost = 1;

struct Leg {
  enum class Kind : std::uint8_t { walk, push, crush };
  Kind kind;
  Cell from;
  Cell to;    ///< The next cell: where the penguin goes, or the ice that it works on.
  Cell stop;  ///< Where pushed ice ends up.
};

struct Route {
  std::vector<Leg> legs;
  int cost = 0;
};

struct RouteQuery {
  Cell from;
  /// If an iced coin is there, the route ends by crushing it, wherever it has been pushed by then.
  Cell to;
  bool may_change_board = true;
  /// Ice that must stay where it is.
  std::optional<Cell> spared = std::nullopt;
  /// More to pay for entering each cell.
  const Grid<int>* tolls = nullptr;
  /// A dearer route is not looked for.
  int most_cost = kUnreachable;
};

std::optional<Route> find_route(const Board& board, const RouteQuery& query);

}  // namespace skua::iceblox
