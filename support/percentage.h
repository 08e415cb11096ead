#pragma once

#include <string>

#include <fmt/format.h>

namespace skua {

/// "2.52%" for 0.0252: three digits or all the whole ones, and no exponent.
inline std::string percentage(double share) {
  constexpr double kLeastShown = 1e-6;
  if (share > 0 && share < kLeastShown) return "<0.0001%";
  return share < 1 ? fmt::format("{:.3g}%", 100 * share) : fmt::format("{:.0f}%", 100 * share);
}

}  // namespace skua
