#include "physics/birds/geometry.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>

namespace skua::birds {
namespace {

/// Positive for a left turn.
double turn(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

Polygon corner(const Polygon& polygon, std::size_t i) {
  return {polygon[(i + polygon.size() - 1) % polygon.size()], polygon[i], polygon[(i + 1) % polygon.size()]};
}

bool is_convex(const Polygon& polygon) {
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (signed_area(corner(polygon, i)) < 0) return false;
  }
  return true;
}

bool is_ear(const Polygon& polygon, const Polygon& ear) {
  return signed_area(ear) >= 0 && std::ranges::none_of(polygon, [&](Point point) {
           return std::ranges::count(ear, point) == 0 && turn(ear[0], ear[1], point) >= 0 &&
                  turn(ear[1], ear[2], point) >= 0 && turn(ear[2], ear[0], point) >= 0;
         });
}

std::vector<Polygon> triangulate(Polygon polygon) {
  std::vector<Polygon> triangles;
  while (polygon.size() > 3) {
    std::size_t tip = 0;
    while (tip < polygon.size() && !is_ear(polygon, corner(polygon, tip))) ++tip;
    if (tip == polygon.size()) throw std::invalid_argument("the outline crosses itself");
    triangles.push_back(corner(polygon, tip));
    polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(tip));
  }
  triangles.push_back(std::move(polygon));
  return triangles;
}

/// The union of two polygons that share an edge.
std::optional<Polygon> join(const Polygon& a, const Polygon& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      if (a[i] != b[(j + 1) % b.size()] || a[(i + 1) % a.size()] != b[j]) continue;
      Polygon joined;
      for (std::size_t k = 1; k < a.size(); ++k) joined.push_back(a[(i + k) % a.size()]);
      for (std::size_t k = 1; k < b.size(); ++k) joined.push_back(b[(j + k) % b.size()]);
      return joined;
    }
  }
  return std::nullopt;
}

}  // namespace

Polygon Circle::outline() const {
  constexpr int kSides = 12;
  Polygon points;
  for (int i = 0; i < kSides; ++i)
    points.push_back(centre + direction_of(2 * std::numbers::pi * i / kSides) * radius);
  return points;
}

Polygon polygon(std::initializer_list<double> coordinates) {
  Polygon points;
  for (const double* x = coordinates.begin(); coordinates.end() - x >= 2; x += 2)
    points.push_back({x[0], x[1]});
  return points;
}

Polygon rectangle(double width, double height) {
  return Box{{-width / 2, -height / 2}, {width / 2, height / 2}}.corners();
}

Box bounds_of(const Polygon& polygon) {
  const auto [left, right] = std::ranges::minmax(polygon, {}, &Point::x);
  const auto [bottom, top] = std::ranges::minmax(polygon, {}, &Point::y);
  return {{left.x, bottom.y}, {right.x, top.y}};
}

double signed_area(const Polygon& polygon) {
  double twice = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) twice += turn(polygon[0], polygon[i - 1], polygon[i]);
  return twice / 2;
}

Polygon placed(Polygon polygon, Pose pose) {
  const auto [cosine, sine] = direction_of(pose.angle_rad);
  for (Point& point : polygon)
    point = pose.position + Point{cosine * point.x - sine * point.y, sine * point.x + cosine * point.y};
  return polygon;
}

Point middle_of(const Polygon& polygon) {
  Point sum;
  for (const Point point : polygon) sum = sum + point;
  return sum * (1 / static_cast<double>(polygon.size()));
}

double distance_to_outline(Point point, const Polygon& polygon) {
  double nearest = INFINITY;
  Point from = polygon.back();
  for (const Point to : polygon) {
    const Point edge = to - from;
    const double along = to == from ? 0 : std::clamp((point - from).dot(edge) / edge.dot(edge), 0.0, 1.0);
    nearest = std::min(nearest, (from + edge * along - point).length());
    from = to;
  }
  return nearest;
}

// Andrew's monotone chain.
Polygon convex_hull(Polygon points) {
  std::ranges::sort(points, {}, [](Point point) { return std::pair(point.x, point.y); });
  Polygon hull;
  for (int side = 0; side < 2; ++side) {
    const std::size_t start = hull.size();
    for (const Point point : points) {
      while (hull.size() >= start + 2 && turn(hull[hull.size() - 2], hull.back(), point) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

Separation separation(const Polygon& first, const Polygon& second) {
  Separation best{-INFINITY, {0, 1}};
  const auto try_edges = [&](const Polygon& own, const Polygon& other, double sign) {
    for (std::size_t i = 0; i < own.size(); ++i) {
      const Point edge = own[(i + 1) % own.size()] - own[i];
      if (edge == Point{}) continue;
      const Point normal = Point{edge.y, -edge.x} * (1 / edge.length());
      double gap_u = INFINITY;
      for (const Point point : other) gap_u = std::min(gap_u, (point - own[i]).dot(normal));
      if (gap_u > best.gap_u) best = {gap_u, normal * sign};
    }
  };
  try_edges(first, second, 1);
  try_edges(second, first, -1);
  return best;
}

// Ear clipping, then Hertel and Mehlhorn's merging of neighbours that stay convex.
std::vector<Polygon> convex_pieces(Polygon polygon, std::size_t max_vertices) {
  if (signed_area(polygon) < 0) std::ranges::reverse(polygon);
  if (polygon.size() <= max_vertices && is_convex(polygon)) return {polygon};
  std::vector<Polygon> pieces = triangulate(std::move(polygon));
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (std::size_t j = i + 1; j < pieces.size(); ++j) {
      const std::optional<Polygon> joined = join(pieces[i], pieces[j]);
      if (!joined || joined->size() > max_vertices || !is_convex(*joined)) continue;
      pieces[i] = *joined;
      pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(j));
      j = i;
    }
  }
  return pieces;
}

}  // namespace skua::birds
