#pragma once

#include "planner/ground/symmetry.h"
#include "planner/search/transition_system.h"

namespace skua::search {

/// The system of a task without clocks. A move is a happening or a whole action, and a state has no time in
/// its key. The times come from a schedule of the path to the state, and a move that cannot be scheduled is a
/// dead end.
///
/// The task and the symmetries must outlive it.
std::unique_ptr<TransitionSystem> make_temporal_system(const dynamics::CompiledTask& task,
                                                       const ground::Symmetries& symmetries, double epsilon,
                                                       std::optional<double> horizon);

}  // namespace skua::search
