#pragma once

// Outside dev mode, the game tells objects apart only by the colours of their pictures.

#include <cstdint>
#include <vector>

#include "physics/birds/object_type.h"

namespace skua::birds {

struct ColourShare {
  int colour = 0;  ///< RRRGGGBB
  double share = 0;
};

using ColourMap = std::vector<ColourShare>;

/// The shares sum to 1. Empty for the ground and the slingshot.
ColourMap colour_map_of(const ObjectType& type);

/// The types that have about these colours: one bird, all pigs, all blocks of one material. Empty if there is
/// none.
std::vector<ObjectType> types_coloured_like(const ColourMap& colours);

}  // namespace skua::birds
