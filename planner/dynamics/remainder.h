#pragma once

// How far a truncated series can be trusted. The terms that were left out are bounded from the operands, not
// guessed from the terms that were kept, which far from a narrow peak show nothing of it.

#include "planner/dynamics/code.h"
#include "planner/dynamics/polynomial.h"

namespace skua::dynamics {

/// The step that leaves a point with no series, such as the square root of zero.
inline constexpr double kSingularSpan = 1e-8;

/// Cuts `span` to where the result of the instruction, expanded up to `order`, is within a negligible error
/// of its series, and the series can be summed without losing the result to rounding.
double enclosed_span(const Instruction& step, const Series* registers, int order, double span);

/// Cuts `span` to where the last terms of the series of a fluent are small beside its value.
double accurate_span(const Series& series, double span);

}  // namespace skua::dynamics
