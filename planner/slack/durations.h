#pragma once

// Tasks whose actions take more or less time than the model says.

#include <map>
#include <string>

#include "planner/pddl/model.h"

namespace skua::slack {

/// Whether the model says how long the action takes once it starts, and so leaves a plan no choice.
bool has_fixed_duration(const pddl::DurativeAction& action);

/// Multiplies the fixed durations of the actions with these names.
pddl::Task with_durations_scaled(pddl::Task task, const std::map<std::string, double>& factors);

/// Lets the action take from `least` to `most` times its duration, and `margin` less or more.
void widen_durations(pddl::DurativeAction& action, double least, double most, double margin);

}  // namespace skua::slack
