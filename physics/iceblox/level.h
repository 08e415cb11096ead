#pragma once

#include <string>

#include "physics/iceblox/board.h"
#include "physics/iceblox/rules.h"
#include "support/source_file.h"

namespace skua::iceblox {

struct Level {
  Board board;
  Cell penguin;
  std::vector<Cell> flames;  ///< Those that are on the board from the start.
  int flame_quota = 0;       ///< Others come in from the sides until there are this many.
  bool operator==(const Level&) const = default;
};

inline constexpr int kLargestSide = 40;
inline constexpr int kMostFlames = 20;

/// docs/iceblox.md has the format. Throws InputError.
Level read_level(const SourceFile& file);
std::string write_level(const Level& level);

/// No coin is walled in by rocks.
Level random_level(const Rules& rules, int stage, std::uint64_t seed);

}  // namespace skua::iceblox
