#pragma once

#include <cstdint>

#include "planner/ground/instantiator.h"

namespace skua::ground {

/// False only if every instance of the action takes some time.
bool may_take_no_time(const pddl::DurativeAction& action, const pddl::Task& lifted, const pddl::Usage& usage);

/// Adds the start, end, processes and activity of `action` under the instantiator's binding. If the action
/// needs its duration before it ends, and the duration is not fixed, there is one start for each multiple of
/// `delta`.
void add_durative_action(const pddl::DurativeAction& action, std::uint32_t schema, double delta,
                         Instantiator& instantiator, Task& task);

/// Rules out each start that leaves its own invariant false. Relaxations ignore deletes, and so would count
/// on such an action for ever.
void drop_self_defeating_starts(Task& task);

}  // namespace skua::ground
