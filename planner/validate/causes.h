#pragma once

// Why a condition of a plan was false: what last made it so, and what led to that.

#include <functional>

#include "planner/validate/inquiry.h"
#include "planner/validate/validator.h"

namespace skua::validation {

/// Carries the plan out again under the inquiry, as far as that lets it, and then shows the execution.
using Replay = std::function<void(Inquiry&, const std::function<void(Execution&)>& at_end)>;

/// `test` has failed in the execution's present state.
Causes find_causes(World& world, const Test& test, const Execution& execution, const Replay& replay);

/// For a plan that ends short of its goal or its constraints: the causes for what is hardest to meet of
/// those.
Causes find_hardest_causes(World& world, const Test& goal, const Execution& execution, const Replay& replay);

}  // namespace skua::validation
