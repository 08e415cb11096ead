#pragma once

#include "planner/ground/symmetry.h"
#include "planner/search/transition_system.h"

namespace skua::search {

/// The sequential and the hybrid system: each move is carried out in full by the compiled dynamics. Without
/// time a move is an action. With time it may also be a wait, to a point of the grid or to a crossing.
///
/// The task and the symmetries must outlive it.
std::unique_ptr<TransitionSystem> make_simulated_system(const dynamics::CompiledTask& task,
                                                        const ground::Symmetries& symmetries,
                                                        const pddl::TimeModel& time,
                                                        std::optional<double> horizon);

}  // namespace skua::search
