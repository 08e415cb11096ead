#pragma once

#include <map>
#include <vector>

#include "planner/lifted/task.h"

namespace skua::lifted {

/// For each action and rule, the ranges within which it can do something for the goal. It works backwards on
/// the objects at each place of each relation, so a parcel that no goal names drops out.
std::map<const Schema*, std::vector<Range>> find_relevant_ranges(const Task& task);

}  // namespace skua::lifted
