#pragma once

// Lengths are in world units (u), with y pointing up.

#include <cmath>
#include <initializer_list>
#include <numbers>
#include <vector>

namespace skua::birds {

struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  bool operator==(const Point&) const = default;
  double length() const { return std::sqrt(x * x + y * y); }
  double dot(Point other) const { return x * other.x + y * other.y; }
  /// Positive if `other` lies to the left.
  double cross(Point other) const { return x * other.y - y * other.x; }
};

using Polygon = std::vector<Point>;

struct Box {
  Point low;
  Point high;

  Point centre() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
  double width() const { return high.x - low.x; }
  double height() const { return high.y - low.y; }
  Polygon corners() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
  Box grown(double margin) const { return {low - Point{margin, margin}, high + Point{margin, margin}}; }
  bool overlaps(const Box& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
  }
};

struct Circle {
  Point centre;
  double radius = 0;

  Polygon outline() const;
};

struct Pose {
  Point position;
  double angle_rad = 0;
  bool operator==(const Pose&) const = default;
};

inline Point direction_of(double angle_rad) {
  return {std::cos(angle_rad), std::sin(angle_rad)};
}

constexpr double to_radians(double degrees) {
  return degrees * std::numbers::pi / 180;
}
constexpr double to_degrees(double radians) {
  return radians * 180 / std::numbers::pi;
}

/// From x, y, x, y and so on.
Polygon polygon(std::initializer_list<double> coordinates);
/// Centred on the origin.
Polygon rectangle(double width, double height);
Box bounds_of(const Polygon& polygon);
/// Positive if the vertices run counter-clockwise.
double signed_area(const Polygon& polygon);
/// Turned about the origin, then moved.
Polygon placed(Polygon polygon, Pose pose);
/// The mean of the vertices.
Point middle_of(const Polygon& polygon);
double distance_to_outline(Point point, const Polygon& polygon);
/// Counter-clockwise.
Polygon convex_hull(Polygon points);

struct Separation {
  double gap_u;  ///< Negative if they overlap.
  Point normal;  ///< From the first to the second.
};

/// Along the edge normal that parts two convex, counter-clockwise polygons best.
Separation separation(const Polygon& first, const Polygon& second);

/// Convex, counter-clockwise pieces that tile a simple polygon of either winding.
std::vector<Polygon> convex_pieces(Polygon polygon, std::size_t max_vertices);

}  // namespace skua::birds
