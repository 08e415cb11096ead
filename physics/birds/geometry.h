#pragma once

// Lengths are in world units (u), with y pointing up.

#include <numbers>
#include <vector>

namespace skua::birds {

struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  bool operator==(const Point&) const = default;
};

using Polygon = std::vector<Point>;

struct Box {
  Point low;
  Point high;

  Point centre() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
  double width() const { return high.x - low.x; }
  double height() const { return high.y - low.y; }
  Polygon corners() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
};

constexpr double to_radians(double degrees) {
  return degrees * std::numbers::pi / 180;
}
constexpr double to_degrees(double radians) {
  return radians * 180 / std::numbers::pi;
}

/// Centred on the origin.
Polygon rectangle(double width, double height);
Box bounds_of(const Polygon& polygon);
/// Positive if the vertices run counter-clockwise.
double signed_area(const Polygon& polygon);
/// Turned about the origin, then moved.
Polygon placed(Polygon polygon, Point position, double angle_rad);

/// Convex, counter-clockwise pieces that tile a simple polygon of either winding.
std::vector<Polygon> convex_pieces(Polygon polygon, std::size_t max_vertices);

}  // namespace skua::birds
