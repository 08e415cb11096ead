#pragma once

// A run that is under way, on the compiled dynamics.

#include "planner/dynamics/course.h"

namespace skua::dynamics {

/// Takes the steps up to the plan's end, at which actions may still be running and the goal need not hold.
/// The simulator must be in the initial state, and is left in the last. Empty if it cannot follow them.
std::optional<Course> replay_so_far(Simulator& simulator, const pddl::Plan& plan);

/// An action that needs its duration at its start has one start for each. Empty for any other.
std::optional<double> chosen_duration(const ground::Task& task, ActionId start);

}  // namespace skua::dynamics
