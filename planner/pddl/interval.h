#pragma once

#include <algorithm>
#include <limits>

#include "planner/pddl/arithmetic.h"

namespace skua::pddl {

/// The values that something may take. Empty, as it starts, for something that has no value.
struct Interval {
  static constexpr double kInfinity = std::numeric_limits<double>::infinity();
  double low = kInfinity;
  double high = -kInfinity;

  static Interval of(double value) { return std::isnan(value) ? Interval{} : Interval{value, value}; }
  static Interval everything() { return {-kInfinity, kInfinity}; }
  bool empty() const { return !(low <= high); }
  bool contains(double value) const { return low <= value && value <= high; }
  double width() const { return high - low; }
  double largest_magnitude() const { return std::max(-low, high); }
  double least_magnitude() const { return std::max({0.0, low, -high}); }
  Interval hull(Interval other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
  Interval intersection(Interval other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
  bool operator==(const Interval&) const = default;
};

/// Empty if either is.
inline Interval operator+(Interval a, Interval b) {
  if (a.empty() || b.empty()) return {};
  // Infinity minus infinity could be anything, and these picks turn its NaN into that.
  return {std::max(-Interval::kInfinity, a.low + b.low), std::min(Interval::kInfinity, a.high + b.high)};
}

inline Interval operator-(Interval a) {
  return {-a.high, -a.low};
}

inline Interval operator-(Interval a, Interval b) {
  return a + -b;
}

Interval operator*(Interval a, Interval b);
Interval operator/(Interval a, Interval b);

/// The factor must be positive and finite.
inline Interval operator*(Interval a, double factor) {
  return {a.low * factor, a.high * factor};
}

/// Encloses the results for all operands in the intervals.
Interval apply(Operation operation, Interval left, Interval right);
Interval square(Interval operand);

}  // namespace skua::pddl
