#pragma once

// Tasks from a template, as Phy-Q and NovPhy make them.

#include "physics/birds/level.h"
#include "support/random.h"

namespace skua::birds {

struct ShiftOptions {
  /// The range of the shift. A template with anything on the ground is shifted only sideways.
  Box reach{{-1, 0}, {1, 0.5}};
  bool adds_ceiling = false;
};

bool needs_ceiling(const Level& level);

/// The template moved at random, with one to five loose blocks that are out of the way. If the template
/// stands, so does the copy. Nothing checks that it can still be won.
Level shifted_copy(const Level& pattern, const Rules& rules, const ShiftOptions& options, Random& random);

}  // namespace skua::birds
