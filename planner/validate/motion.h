#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "planner/validate/world.h"

namespace skua::validation {

using Rates = std::vector<const NumericChange*>;

/// How the values move during one step: a polynomial for each fluent that flows.
struct Motion {
  static constexpr std::size_t kTerms = 6;
  /// In powers of the time since `centre`.
  using Path = std::array<double, kTerms>;

  /// Null for a fluent that stays as it is.
  const Path* path_of(FluentSlot fluent) const {
    const auto found = std::ranges::lower_bound(flowing, fluent);
    return found != flowing.end() && *found == fluent
               ? &paths[static_cast<std::size_t>(found - flowing.begin())]
               : nullptr;
  }

  const Values* values = nullptr;     ///< For the fluents that do not flow.
  std::vector<FluentSlot> flowing{};  ///< In order.
  std::vector<Path> paths{};
  double centre = 0;
};

/// The straight lines on which the values set out at time 0. The values must outlive it.
Motion tangents(const Rates& rates, const Values& values);

}  // namespace skua::validation
