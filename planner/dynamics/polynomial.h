#pragma once

#include <array>
#include <vector>

#include "planner/dynamics/guard_index.h"

namespace skua::dynamics {

inline constexpr int kSeriesOrder = 12;

/// Taylor coefficients in the time since the start of a segment.
using Series = std::array<double, kSeriesOrder + 1>;

/// The path of one term over a segment.
struct Polynomial {
  const double* coefficients = nullptr;
  int degree = 0;

  double operator()(double time) const {
    double value = coefficients[degree];
    for (int k = degree; k-- > 0;) value = value * time + coefficients[k];
    return value;
  }

  /// Encloses the values from 0 to `span`.
  Interval extent(double span) const;
  /// The way in which the path leaves its value at `time`: 1 up, -1 down, 0 not at all.
  int departure(double time) const;
  /// Appends the times from 0 to `span` at which the path crosses `level` or turns within tolerance of it.
  void append_meetings(double level, double span, std::vector<double>& times) const;
};

}  // namespace skua::dynamics
