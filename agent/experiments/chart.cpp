#include "agent/experiments/chart.h"

#include <array>

#include <fmt/format.h>

#include "support/text.h"

namespace skua::experiments {

Chart::Chart(std::string_view x_title, std::string_view y_title)
    : svg_(fmt::format(
          R"(<svg xmlns="http://www.w3.org/2000/svg" class="plot" viewBox="0 0 820 430" font-family="sans-serif" font-size="13">
<rect width="820" height="430" fill="#fff"/><text x="360" y="420" text-anchor="middle">{}</text><text x="60" y="18">{}</text>
)",
          x_title, y_title)) {}

void Chart::mark_x(double x, std::string_view label) {
  svg_ += fmt::format(
      R"(<path stroke="#ddd" d="M{0:.1f} {1}V{2}"/><text x="{0:.1f}" y="398" text-anchor="middle">{3}</text>)",
      x, kTop, kBottom, label);
}

void Chart::mark_y(double y, std::string_view label) {
  svg_ += fmt::format(
      R"(<path stroke="#ddd" d="M{0} {1:.1f}H{2}"/><text x="52" y="{1:.1f}" dy="4" text-anchor="end">{3}</text>)",
      kLeft, y, kRight, label);
}

void Chart::add_line(std::string_view path, std::string_view label) {
  constexpr std::array kColours = {"#1f6fb2", "#d9730d", "#1b7f5c", "#6b4fa0", "#c0182b", "#555"};
  svg_ += fmt::format(R"(
<path fill="none" stroke="{0}" stroke-width="2" d="{1}"/><text x="670" y="{2}" fill="{0}">{3}</text>)",
                      kColours[lines_ % kColours.size()], path, 34 + 18 * lines_, escape_xml(label));
  ++lines_;
}

}  // namespace skua::experiments
