#pragma once

#include "physics/birds/world.h"

namespace skua::birds {

struct Rebuilt {
  World world;
  /// Whether the outlines were too coarse to give the poses exactly.
  bool is_approximate;
};

/// A world at rest, from nothing but a scene. Coarse outlines are fitted to the known shapes and to resting
/// contact. Everything has its full life, since a scene does not show damage.
Rebuilt rebuild(const Scene& scene, const Rules& rules);

/// What `rebuild` would say, without making a world.
bool is_approximate(const Scene& scene, const Rules& rules);

}  // namespace skua::birds
