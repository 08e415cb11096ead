#pragma once

// Ground formulas and numbers as a reason shows them.

#include <span>

#include "planner/refute/task.h"

namespace skua::refute {

std::string text_of(const Task& task, const ground::Instance& instance);
std::string text_of(const Task& task, ExpressionId id);
std::string text_of(const Task& task, ConditionId id);
/// Of a comparison that the grounder has turned into one of their difference with 0.
std::optional<std::pair<ExpressionId, ExpressionId>> sides_of(const Task& task, ConditionId id);
/// Without the room that the proofs leave for rounding.
std::string tidy(double number);
/// "a, b and c", or the first few "and 5 more".
std::string listed(std::span<const std::string> texts);

}  // namespace skua::refute
