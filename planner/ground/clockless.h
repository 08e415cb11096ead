#pragma once

#include "planner/ground/grounder.h"
#include "planner/ground/snap_pair.h"

namespace skua::ground {

/// Turns the durative actions and the timed effects into actions of the task, and gives every action a
/// Timing. A plan for the result is an order of happenings, and a scheduler finds their times.
void encode_without_clocks(Task& task, SnapPairs pairs, Encoding encoding, const Budget& budget);

}  // namespace skua::ground
