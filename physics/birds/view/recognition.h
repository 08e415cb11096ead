#pragma once

// From what the game reports to what is there.

#include <span>

#include "physics/birds/camera.h"
#include "physics/birds/rules.h"
#include "physics/birds/view/colour_map.h"

namespace skua::birds {

struct Seen {
  std::vector<ObjectType> types;  ///< What its label or colours allow; empty if they say nothing.
  Polygon outline;
};

/// For a lower-case label such as `wood_rect_fat_2`, or a family such as `wood` or `pig`.
std::vector<ObjectType> types_named(std::string_view label);

/// The slingshot has a known size, which gives the scale.
Camera estimate_camera(Box slingshot_px, double ground_row);

/// The allowed type whose shape fits best. What fits nothing is taken as a platform.
ObjectType recognise(const Seen& seen, const Rules& rules);
const Rules& best_fitting_rules(std::span<const Seen> objects);

}  // namespace skua::birds
