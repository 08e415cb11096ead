#pragma once

// Where processes would switch each other on and off without end along a boundary, the state follows the
// boundary (Filippov). Each process then runs for the share of the time that keeps it there. The shares are
// solved for as formulas, so that the integrator follows them like any other rate.

#include <optional>
#include <span>
#include <vector>

#include "planner/validate/world.h"

namespace skua::validation {

/// 1 if the two comparisons have the same sides, -1 if they have them the other way round, and otherwise 0.
int alignment(const Test& one, const Test& other);

/// A rate that applies on both sides of every boundary, or on one side of one.
struct SidedRate {
  const NumericChange* rate;
  std::optional<std::size_t> boundary = std::nullopt;
  bool is_above = false;  ///< Where the boundary's left side is the greater.
};

/// For each boundary, the share of the time that is spent above it. Empty if that is not determined in this
/// state.
std::optional<std::vector<Number>> solve_shares(std::span<const Test* const> boundaries,
                                                std::span<const SidedRate> rates, const Values& values);

/// The rate for the part of the time that it applies.
NumericChange weighed(const SidedRate& sided, const Number& share_above);

}  // namespace skua::validation
