#pragma once

#include <algorithm>
#include <limits>

#include "planner/pddl/arithmetic.h"

namespace skua::heuristics {

/// The values that something may take. Empty, as it starts, for something that has no value.
struct Interval {
  static constexpr double kInfinity = std::numeric_limits<double>::infinity();
  double low = kInfinity;
  double high = -kInfinity;

  static Interval of(double value) { return std::isnan(value) ? Interval{} : Interval{value, value}; }
  static Interval everything() { return {-kInfinity, kInfinity}; }
  bool empty() const { return !(low <= high); }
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

/// The factor must be positive and finite.
inline Interval operator*(Interval a, double factor) {
  return {a.low * factor, a.high * factor};
}

/// Encloses the results for all operands in the intervals.
Interval apply(pddl::Operation operation, Interval left, Interval right);
Interval square(Interval operand);

}  // namespace skua::heuristics
