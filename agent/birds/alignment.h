#pragma once

// Levels are built with things flush, centred or end to end. Each is seen with its own error, so where two
// nearly line up, each says something of where the other is.

#include <vector>

#include "physics/birds/geometry.h"

namespace skua::birds {

struct Aligned {
  Box box;  ///< Of something that stands square.
  bool is_fixed;
};

/// How far to move each, by least squares, if each was seen with this standard error. What can move goes only
/// sideways, since its height follows from what it rests on.
std::vector<Point> aligning_shifts(const std::vector<Aligned>& things, double error_u);

}  // namespace skua::birds
