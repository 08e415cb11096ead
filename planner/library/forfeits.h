#pragma once

// Wishes as a task without them, by Keyder and Geffner's compilation: a last action pays for each wish that
// is not met.

#include "planner/library/engine.h"

namespace skua::library {

/// The least valuable wish outweighs a plan of this length.
inline constexpr double kWishWeight = 1e9;

/// The task is to pay least; or, given `most_forgone`, to do best by the world's own metric for that price.
pddl::Task with_forfeits(const Snapshot& snapshot, std::optional<double> most_forgone);

/// Makes a plan for that task one for the world's own.
void drop_forfeits(pddl::Plan& plan, const pddl::Task& task);

}  // namespace skua::library
