#pragma once

#include "planner/optimal/mutexes.h"

namespace skua::optimal {

/// Sorted sets of facts of which at most one holds, such as the places of one thing. Every fact that is not
/// derived is in at least one.
std::vector<std::vector<FactId>> find_mutex_groups(const StepTask& task, const Mutexes& mutexes,
                                                   std::size_t largest, const Budget& budget, Work& work);

}  // namespace skua::optimal
