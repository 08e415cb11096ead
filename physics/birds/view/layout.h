#pragma once

// The pigs of a level and what lies nearest to them. It tells whether two levels are the same puzzle, shifted
// and with other things strewn about.

#include <optional>
#include <string>

#include "physics/birds/level.h"
#include "physics/birds/scene.h"

namespace skua::birds {

struct Layout {
  struct Thing {
    std::string label;
    Point place;
  };

  std::vector<Thing> pigs{};
  std::vector<Thing> others{};  ///< The nearest to a pig first.

  double distance_to_pig(Point place) const;
};

Layout layout_of(const Scene& scene);
Layout layout_of(const Level& level);

struct Resemblance {
  Point shift;   ///< From the first layout to the second.
  double share;  ///< Of the other things, by their nearness to a pig, that both have.
};

/// None unless one shift lays all the pigs, and most of what is near them, over their twins.
std::optional<Resemblance> resemblance(const Layout& first, const Layout& second);

}  // namespace skua::birds
