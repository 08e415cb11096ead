#pragma once

#include <string>

namespace skua::experiments {

/// A grid with labelled lines, as SVG. Places are in its own pixels.
class Chart {
 public:
  static constexpr double kLeft = 60;
  static constexpr double kRight = 660;
  static constexpr double kTop = 30;
  static constexpr double kBottom = 380;

  Chart(std::string_view x_title, std::string_view y_title);

  void mark_x(double x, std::string_view label);
  void mark_y(double y, std::string_view label);
  void add_line(std::string_view path, std::string_view label);
  std::string svg() const { return svg_ + "\n</svg>\n"; }

 private:
  std::string svg_;
  std::size_t lines_ = 0;
};

}  // namespace skua::experiments
