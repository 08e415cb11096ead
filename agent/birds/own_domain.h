#pragma once

// Playing with an edited copy of one of the agents' domains.

#include <memory>

#include "physics/birds/game.h"
#include "planner/pddl/plan.h"

namespace skua::birds {

struct OwnDomain {
  std::shared_ptr<const pddl::Task> task;
  std::string agent;  ///< Whose domain it is a copy of: `hydra` or `skua`.
};

/// Throws InputError if it lacks something that the translation gives or reads back. With an empty `agent`,
/// its declarations decide.
OwnDomain read_own_domain(const SourcePtr& file, std::string agent, Diagnostics& diagnostics);

/// The translation knows nothing of the functions that `task` has beyond `original`, so those that
/// have no value start at 0.
void start_added_functions(pddl::Task& task, const pddl::Domain& original);

}  // namespace skua::birds
