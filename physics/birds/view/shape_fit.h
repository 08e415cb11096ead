#pragma once

#include "physics/birds/geometry.h"

namespace skua::birds {

struct Fit {
  Pose pose;
  double error_u = 0;  ///< The typical distance of a vertex from where it should be.
};

/// The pose that lays a known shape best over an outline that was seen. Of poses that fit alike, it takes the
/// least turned.
Fit fit_shape(const Polygon& shape, const Polygon& seen);

/// Least squares, with each vertex paired with the one at its place in the other list. They must be as many.
Fit fit_in_order(const Polygon& shape, const Polygon& seen);

}  // namespace skua::birds
