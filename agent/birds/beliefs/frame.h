#pragma once

#include "physics/birds/game.h"

namespace skua::birds {

/// The models take shots to go right and things to fall down. Any other game is mirrored for them.
struct Frame {
  bool mirrors_x = false;
  bool mirrors_y = false;
  bool operator==(const Frame&) const = default;

  /// Each of these is its own inverse.
  Point map(Point point) const { return {mirrors_x ? -point.x : point.x, mirrors_y ? -point.y : point.y}; }
  Shot map(Shot shot) const;

  Scene view_of(const Scene& scene, const Rules& rules) const;
};

}  // namespace skua::birds
