#pragma once

// How much of a value may be rounding, so that what is left of a zero can be shown as 0.

#include "planner/validate/motion.h"

namespace skua::validation {

inline constexpr double kRoundingError = std::numeric_limits<double>::epsilon();

/// A bound on the error of the result, given one for each value. With no `errors`, each has been rounded
/// once.
double error_of(const Number& number, const Values& values, const Values* errors = nullptr);

/// The same for the result of an update.
double error_after(pddl::Update update, double value, double error, double operand, double operand_error);

/// Adds to `errors` what the rates do to them in making these moves. The values are put back.
void add_flow_errors(const Rates& rates, const Moves& moves, Values& values, Values& errors);

inline double unless_noise(double value, double error) {
  return std::abs(value) <= error ? 0 : value;
}

}  // namespace skua::validation
