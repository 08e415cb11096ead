#pragma once

// The passing of time between two happenings of a plan. Both functions throw Failure.

#include "planner/validate/execution.h"

namespace skua::validation {

void pass_continuously(Execution& execution, double until);
void pass_in_steps(Execution& execution, double until, double delta);

}  // namespace skua::validation
