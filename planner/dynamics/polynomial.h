#pragma once

#include <array>
#include <optional>
#include <vector>

#include "planner/dynamics/guard_index.h"

namespace skua::dynamics {

inline constexpr int kSeriesOrder = 12;
/// An error this small is accepted however small the value is.
inline constexpr double kNegligible = 1e-40;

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

  double slope(double time) const {
    double value = 0;
    for (int k = degree; k > 0; --k) value = value * time + k * coefficients[k];
    return value;
  }

  /// Encloses the values from 0 to `span`.
  Interval extent(double span) const;
  /// The way in which the path leaves its value at `time`: 1 up, -1 down, 0 not at all.
  int departure(double time, double tolerance) const;
  /// Appends the times from 0 to `span` at which the path crosses `level` or turns within tolerance of it.
  void append_meetings(double level, double tolerance, double span, std::vector<double>& times) const;
  /// The first time after 0 at which the path reaches `level`.
  std::optional<double> first_meeting(double level, double span) const;
};

}  // namespace skua::dynamics
