#pragma once

#include "planner/search/search_space.h"
#include "planner/solver/options.h"

namespace skua::solver {

/// Looks through a sample of the stored states, of which there must be one, for about this much work.
Impasse examine_impasse(const pddl::Task& task, const search::TransitionSystem& system,
                        const search::SearchSpace& space, const Options& options, Work work);

}  // namespace skua::solver
