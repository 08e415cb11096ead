#pragma once

// What to tell the user when there is no plan.

#include <string>
#include <vector>

#include "planner/search/search_space.h"

namespace skua::search {

/// For each part of the goal, whether it holds in some stored state. A large space is only sampled, because
/// the time limit may have passed already.
std::vector<bool> goal_parts_reached(const SearchSpace& space);

std::vector<std::string> unreached_goals(const pddl::Task& task, const std::vector<bool>& reached);

/// The first few fluents that an operator or the goal reads, and that can never have a value.
std::vector<ValuelessFluent> find_valueless(const pddl::Task& task, const Options& options,
                                            const Budget& budget);

Diagnostic describe(const pddl::Task& task, const ground::Task& grounded, dynamics::ModelFault fault);

}  // namespace skua::search
