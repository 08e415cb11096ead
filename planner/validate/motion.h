#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "planner/validate/world.h"

namespace skua::validation {

using Rates = std::vector<const NumericChange*>;

/// New values, in order of their fluents.
using Moves = std::vector<std::pair<FluentSlot, double>>;

/// Writes to values for as long as it lives, which spares a copy of them all.
class Trial {
 public:
  explicit Trial(Values& values) : values_(values) {}
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial() {
    for (auto move = undo_.rbegin(); move != undo_.rend(); ++move) values_[move->first] = move->second;
  }

  void set(FluentSlot fluent, double value) {
    undo_.emplace_back(fluent, std::exchange(values_[fluent], value));
  }

 private:
  Values& values_;
  std::vector<std::pair<FluentSlot, double>> undo_;
};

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

  /// Of a fluent that flows.
  std::size_t place_of(FluentSlot fluent) const {
    return static_cast<std::size_t>(path_of(fluent) - paths.data());
  }

  const Values* values = nullptr;     ///< For the fluents that do not flow.
  std::vector<FluentSlot> flowing{};  ///< In order.
  std::vector<Path> paths{};
  double centre = 0;
};

/// The straight lines on which the values set out at time 0. The values must outlive it.
Motion tangents(const Rates& rates, const Values& values);

}  // namespace skua::validation
