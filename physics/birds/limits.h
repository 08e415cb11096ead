#pragma once

#include <optional>

#include "physics/birds/geometry.h"

namespace skua::birds {

inline constexpr std::size_t kMaxLevelObjects = 20'000;
inline constexpr std::size_t kMaxBirds = 100;
/// Each may act on every body in every step.
inline constexpr std::size_t kMaxKinds = 100;
/// Every pair that overlaps is a contact to solve, so a heap in one place would cost the square of its size.
inline constexpr std::size_t kMaxOverlaps = 200;

struct Footprint {
  Box box;
  bool can_move;
};

/// The place in the list of an object that can move, and overlaps more than kMaxOverlaps others.
std::optional<std::size_t> find_crowded(const std::vector<Footprint>& objects);

}  // namespace skua::birds
