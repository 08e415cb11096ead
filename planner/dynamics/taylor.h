#pragma once

// Automatic differentiation of register code: the Taylor series of a result from those of its operands.

#include "planner/dynamics/code.h"
#include "planner/dynamics/polynomial.h"

namespace skua::dynamics {

/// The degree of a series that does not end.
inline constexpr int kEndless = kSeriesOrder + 1;

/// Sets coefficient `order` of the instruction's result. Its lower coefficients must be set, and the
/// operands' up to `order`.
void expand(const Instruction& step, int order, Series* registers);

/// An upper bound on the degree of the result, or kEndless.
int result_degree(pddl::Operation operation, int left, int right);

/// The series whose next zero ends the validity of the result, as at the corner of `abs`; null if there is
/// none.
const Series* corner_of(const Instruction& step, const Series* registers);

}  // namespace skua::dynamics
