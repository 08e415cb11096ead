#pragma once

#include <optional>
#include <vector>

#include "physics/birds/rules.h"
#include "physics/birds/scene.h"

namespace skua::birds {

/// Where a bird waits before it is pulled back, worked out from the slingshot's outline.
Point pivot_in(const Scene& scene, const Rules& rules);

/// The birds in the order in which they will be shot.
std::vector<BirdKind> bird_queue(const Scene& scene);

struct Arcs {
  double low_rad;
  double high_rad;
};

/// The two launch angles whose parabolas pass through `offset`; none if it is out of range.
std::optional<Arcs> arcs_through(Point offset, double speed_u_per_s, double gravity_u_per_s2);

}  // namespace skua::birds
