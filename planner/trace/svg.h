#pragma once

// What the parts of a plot share.

#include <string>
#include <string_view>
#include <vector>

namespace skua::validation {

/// Maps times to the horizontal extent of the charts.
struct TimeScale {
  static constexpr double kLeftPx = 270;
  static constexpr double kRightPx = 970;
  double end;

  double x_of(double time) const { return kLeftPx + (kRightPx - kLeftPx) * time / end; }
};

/// Round values, about `count` of them, within the range.
std::vector<double> ticks(double low, double high, double count);

/// A text of at most `longest` bytes, which shows in full when the pointer rests on it.
std::string svg_label(double x, double y, std::string_view style, const std::string& text,
                      std::size_t longest = 36);

}  // namespace skua::validation
