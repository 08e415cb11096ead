#pragma once

// The values of control parameters that are tried by methods which cannot choose a number.

#include <map>
#include <string>
#include <vector>

#include "planner/pddl/model.h"

namespace skua::lower {

/// A value for each control parameter of an action.
using Sample = std::vector<double>;

/// For each action with control parameters, by its name: from one to a hundred, in order. Each control takes
/// the ends of its range, what would bring a fluent from its first value to a threshold, and round numbers
/// between those.
std::map<std::string, std::vector<Sample>> choose_samples(const pddl::Task& task);

}  // namespace skua::lower
