#pragma once

// Choosing a shot with few rehearsals, in a world that is not well known.

#include "agent/birds/skua/next_bird.h"
#include "agent/birds/skua/shot_selection.h"

namespace skua::birds {

/// Each rehearsal is in another of the worlds that it might be, and of the shot that may yet prove the best.
/// The shots are in the stages' frame. The result does not depend on the number of threads.
Verdict race(Stages& stages, const Proposals& proposals, const Planner& plan_next, std::size_t rehearsals,
             const AgentOptions& options, const std::stop_token& stop);

}  // namespace skua::birds
