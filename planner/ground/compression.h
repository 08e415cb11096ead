#pragma once

// A durative action can be one move if nothing has to happen between its start and its end.

#include "planner/ground/snap_pair.h"
#include "planner/ground/touches.h"

namespace skua::ground {

/// For each pair, whether to keep its start and end apart: because it is an envelope, which provides
/// something only while it runs, or because one operator cannot say what the two do. With
/// `wherever_possible`, that is every action that takes time.
std::vector<bool> choose_splits(const Task& task, const SnapPairs& pairs, const TouchFinder& finder,
                                bool wherever_possible);

/// The effects of an operator that have no condition.
Effect unconditional_effect(const Operator& op);

/// Makes `pair.start` do the whole action, and `pair.at_start` hold all the bounds on its duration.
void compress(Formulas& formulas, SnapPair& pair);

}  // namespace skua::ground
