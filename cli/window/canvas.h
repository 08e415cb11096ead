#pragma once

// A picture as coloured convex polygons, with y down. It knows nothing of SDL.

#include <cstdint>
#include <string_view>
#include <vector>

namespace skua::cli {

/// 0xRRGGBB, and an opacity.
struct Colour {
  std::uint32_t rgb = 0;
  double opacity = 1;
};

struct Spot {
  double x = 0;
  double y = 0;
  Spot operator+(Spot other) const { return {x + other.x, y + other.y}; }
  Spot operator*(double factor) const { return {x * factor, y * factor}; }
};

struct Canvas {
  struct Shape {
    std::vector<Spot> corners;
    Colour colour;
  };

  void polygon(std::vector<Spot> corners, Colour colour) { shapes.push_back({std::move(corners), colour}); }
  void box(Spot corner, Spot extent, Colour colour, double rounding = 0);
  void ellipse(Spot centre, Spot radii, Colour colour);
  void line(Spot from, Spot to, double width, Colour colour);
  /// In capitals five dots high. Each letter takes four dots of width.
  void text(Spot corner, double dot, std::string_view words, Colour colour);
  void centred_text(Spot centre, double dot, std::string_view words, Colour colour);

  Spot size;
  std::vector<Shape> shapes{};
};

}  // namespace skua::cli
