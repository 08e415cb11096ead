#include "physics/birds/view/shape_fit.h"

#include <algorithm>

namespace skua::birds {
namespace {

constexpr double kSameErrorU = 1e-6;
/// An outline with another number of vertices is less likely to be of this shape.
constexpr double kOtherCountPenaltyU = 0.02;
constexpr double kHopelessU = 0.15;

void keep_better(Fit& best, const Fit& fit) {
  const bool is_tie = std::abs(fit.error_u - best.error_u) < kSameErrorU;
  if (is_tie ? std::abs(fit.pose.angle_rad) < std::abs(best.pose.angle_rad) : fit.error_u < best.error_u)
    best = fit;
}

double mean_distance(const Polygon& points, const Polygon& outline) {
  double sum = 0;
  for (const Point point : points) sum += distance_to_outline(point, outline);
  return sum / static_cast<double>(points.size());
}

double diameter(const Polygon& polygon) {
  double longest = 0;
  for (const Point a : polygon) {
    for (const Point b : polygon) longest = std::max(longest, (a - b).length());
  }
  return longest;
}

Fit fit_by_turning(const Polygon& shape, const Polygon& seen) {
  constexpr int kStepDeg = 3;
  const Point centre = bounds_of(seen).centre();
  const double size_error_u = std::abs(diameter(shape) - diameter(seen)) / 2;
  if (size_error_u > kHopelessU) return {{centre}, size_error_u};
  Fit best{{}, INFINITY};
  for (int angle_deg = -180; angle_deg < 180; angle_deg += kStepDeg) {
    const double angle_rad = to_radians(angle_deg);
    const Pose pose{centre - bounds_of(placed(shape, {{}, angle_rad})).centre(), angle_rad};
    const Polygon laid = placed(shape, pose);
    keep_better(best, {pose, mean_distance(seen, laid) + mean_distance(laid, seen) + kOtherCountPenaltyU});
  }
  return best;
}

}  // namespace

Fit fit_in_order(const Polygon& shape, const Polygon& seen) {
  const Point from = middle_of(shape);
  const Point to = middle_of(seen);
  Point turn;
  double spread = 0;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const Point a = shape[i] - from;
    const Point b = seen[i] - to;
    turn = turn + Point{a.dot(b), a.cross(b)};
    spread += a.dot(a) + b.dot(b);
  }
  const double angle_rad = std::atan2(turn.y, turn.x);
  return {{to - placed({from}, {{}, angle_rad}).front(), angle_rad},
          std::sqrt(std::max(0.0, spread - 2 * turn.length()) / static_cast<double>(shape.size()))};
}

Fit fit_shape(const Polygon& shape, const Polygon& seen) {
  if (shape.size() != seen.size()) return fit_by_turning(shape, seen);
  Fit best{{}, INFINITY};
  Polygon order = seen;
  for (int direction = 0; direction < 2; ++direction) {
    for (std::size_t start = 0; start < order.size(); ++start) {
      keep_better(best, fit_in_order(shape, order));
      std::ranges::rotate(order, order.begin() + 1);
    }
    std::ranges::reverse(order);
  }
  return best;
}

}  // namespace skua::birds
