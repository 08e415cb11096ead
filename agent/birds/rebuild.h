#pragma once

#include "physics/birds/world.h"
#include "support/random.h"

namespace skua::birds {

/// A level from nothing but a scene, with each object at the pose that fits its own outline best.
struct Sketch {
  Level level;
  std::vector<SceneId> ids;  ///< Of the level's objects, in the scene.
  /// Whether the outlines were too coarse to give the poses exactly.
  bool is_approximate = false;
  /// 1 for a single look, and less for the mean of many.
  double roughness = 1;
};

Sketch sketch_of(const Scene& scene, const Rules& rules);
inline bool is_approximate(const Scene& scene, const Rules& rules) {
  return sketch_of(scene, rules).is_approximate;
}

/// Another level that might have been seen as this one was. An exact sketch stays as it is.
Sketch shaken(Sketch sketch, const Rules& rules, Random& random);

/// A world at rest. Coarse poses are first fitted to each other, and to resting contact. Everything has its
/// full life, since a scene does not show damage.
World build(Sketch sketch, const Rules& rules);

}  // namespace skua::birds
