#pragma once

#include "planner/validate/validator.h"

namespace skua::validation {

/// The least epsilon that may be asked for.
inline constexpr double kLeastEpsilon = 1e-6;

/// For a plan that fails, as `verdict` says, only because its happenings are closer than the model's epsilon:
/// a smaller epsilon with which it has been found valid. Throws Stopped at a limit of the budget.
std::optional<double> accepting_epsilon(const pddl::Task& task, const pddl::Plan& plan, pddl::TimeModel model,
                                        Verdict verdict, const Budget& budget = Budget());

}  // namespace skua::validation
