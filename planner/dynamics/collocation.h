#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "planner/dynamics/polynomial.h"

namespace skua::dynamics {

/// Writes the rate of each value.
using RateFunction = std::function<void(std::span<const double> values, std::span<double> rates)>;

inline constexpr int kCollocationDegree = 7;

/// One implicit step (Radau IIA) for a stiff flow, whose fast parts have died away but would still hold a
/// series to tiny spans. It tries spans from `longest` down to `shortest`, and returns the first that is
/// accurate, with the path of each value in `paths`.
std::optional<double> collocate(const RateFunction& rates, std::span<const double> start, double longest,
                                double shortest, std::vector<Series>& paths);

}  // namespace skua::dynamics
