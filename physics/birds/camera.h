#pragma once

#include "physics/birds/geometry.h"

namespace skua::birds {

/// How the world appears on the game's screen, fully zoomed out. Pixels count from the top left, with y down.
struct Camera {
  Point centre{0, 2};
  double narrowest_u = 20;
  double widest_u = 30;
  int width_px = 640;
  int height_px = 480;
  bool operator==(const Camera&) const = default;

  double px_per_u() const { return width_px / widest_u; }
  Point to_pixel(Point world) const {
    return {width_px / 2.0 + px_per_u() * (world.x - centre.x),
            height_px / 2.0 - px_per_u() * (world.y - centre.y)};
  }
  Point to_world(Point pixel) const {
    return centre + Point{pixel.x - width_px / 2.0, height_px / 2.0 - pixel.y} * (1 / px_per_u());
  }
  Box view() const { return {to_world({0, 1.0 * height_px}), to_world({1.0 * width_px, 0})}; }
};

/// What Phy-Q's levels use.
inline constexpr Camera kPhyqCamera{{0, -1}, 25, 35};

}  // namespace skua::birds
