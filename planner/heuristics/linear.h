#pragma once

#include <map>
#include <optional>

#include "planner/ground/task.h"

namespace skua::heuristics {

/// The weight of each fluent in a linear expression. A weight of 0 is listed too, since the expression has no
/// value until that fluent has one.
using Weights = std::map<ground::FluentId, double>;

/// Empty if the expression is not linear.
std::optional<Weights> linear_weights(const ground::Formulas& formulas, ground::ExpressionId expression);

/// How much `updates` change the weighted sum, as an expression over the state before them.
ground::ExpressionId net_change(ground::Formulas& formulas, const Weights& weights,
                                const std::vector<ground::NumericEffect>& updates);

/// The rates of a process as the increases of one unit of time.
std::vector<ground::NumericEffect> as_increases(const std::vector<ground::Rate>& rates);

}  // namespace skua::heuristics
