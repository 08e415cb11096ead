#include "cli/window/canvas.h"

#include <array>
#include <cmath>
#include <numbers>

#include "support/text.h"

namespace skua::cli {
namespace {

constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz0123456789.:,-!/";
/// Each octal digit is a row of three dots.
constexpr std::array kGlyphs = {025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227,
                                011152, 055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655,
                                034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247, 075557,
                                026227, 061247, 061216, 055711, 074616, 034757, 071222, 075757, 075716,
                                000002, 002020, 000024, 000700, 022202, 011244};
static_assert(kGlyphs.size() == kLetters.size());

Spot on_circle(double turns) {
  return {std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns)};
}

}  // namespace

void Canvas::box(Spot corner, Spot extent, Colour colour, double rounding) {
  const int steps = rounding > 0 ? 4 : 0;
  std::vector<Spot> corners;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Spot centre = corner + Spot{quarter == 0 || quarter == 3 ? extent.x - rounding : rounding,
                                      quarter < 2 ? extent.y - rounding : rounding};
    for (int i = 0; i <= steps; ++i)
      corners.push_back(centre + on_circle((quarter + i / 4.0) / 4) * rounding);
  }
  polygon(std::move(corners), colour);
}

void Canvas::ellipse(Spot centre, Spot radii, Colour colour) {
  constexpr int kCorners = 24;
  std::vector<Spot> corners;
  for (int i = 0; i < kCorners; ++i) {
    const Spot unit = on_circle(1.0 * i / kCorners);
    corners.push_back(centre + Spot{unit.x * radii.x, unit.y * radii.y});
  }
  polygon(std::move(corners), colour);
}

void Canvas::line(Spot from, Spot to, double width, Colour colour) {
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  if (length == 0) return;
  const Spot side = Spot{from.y - to.y, to.x - from.x} * (width / 2 / length);
  polygon({from + side, to + side, to + side * -1, from + side * -1}, colour);
}

void Canvas::text(Spot corner, double dot, std::string_view words, Colour colour) {
  for (const char letter : lower_case(words)) {
    const std::size_t place = kLetters.find(letter);
    for (int row = 0; row < 5 && place != std::string_view::npos; ++row) {
      for (int column = 0; column < 3; ++column) {
        if ((kGlyphs[place] >> (14 - 3 * row - column) & 1) != 0)
          box(corner + Spot{dot * column, dot * row}, {dot, dot}, colour);
      }
    }
    corner.x += 4 * dot;
  }
}

void Canvas::centred_text(Spot centre, double dot, std::string_view words, Colour colour) {
  text(centre + Spot{dot * (0.5 - 2 * static_cast<double>(words.size())), -2.5 * dot}, dot, words, colour);
}

}  // namespace skua::cli
