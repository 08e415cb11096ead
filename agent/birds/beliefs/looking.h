#pragma once

// What can be told from scenes alone.

#include <functional>
#include <span>

#include "physics/birds/scene.h"

namespace skua::birds {

/// Each look at a scene has its own noise. This averages each object over the looks, in the order given, for
/// as long as it stays in place.
Scene steadied(Scene scene, std::span<const Scene* const> looks);

/// Looks `count` times at a scene that stands still, and averages what it sees.
Scene mean_of_looks(std::size_t count, const std::function<Scene()>& look);

/// -1 if things hang under what is fixed, 1 if they stand on it, and 0 if the scene does not tell.
int sense_of_gravity(const Scene& scene);

/// Whether every pig is to the left of the slingshot.
bool faces_left(const Scene& scene);

}  // namespace skua::birds
