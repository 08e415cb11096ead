#pragma once

#include "physics/birds/camera.h"
#include "physics/birds/scene.h"
#include "support/random.h"

namespace skua::birds {

enum class Observation {
  exact,   ///< True outlines.
  pixels,  ///< What the real game reports: whole pixels, and nothing that is off the screen or under the
           ///< ground.
  noisy,   ///< The same, with each object but the birds and the slingshot shifted by up to 2 px.
};

inline constexpr auto kObservationNames = std::to_array<std::string_view>({"exact", "pixels", "noisy"});

/// The scene is still in world units.
Scene observe(Scene scene, const Camera& camera, Observation observation, Random& random);

/// The game marks a bird's path with a dot at this interval, up to its first contact or its tap.
inline constexpr std::size_t kStepsBetweenDots = 5;

/// The dots of a flight, in world units.
std::vector<Point> observe_flight(const std::vector<Point>& flight, const Camera& camera,
                                  Observation observation, Random& random);

}  // namespace skua::birds
