#pragma once

// Plans over several birds. A first shot may kill nothing, and only clear a path or move a thing.

#include "agent/birds/skua/proposals.h"

namespace skua::birds {

/// Takes the best shot for each of a few different ways of leaving the scene, and plans the later birds after
/// it. Those plans grow longer, and all are ranked anew.
void plan_later_birds(std::vector<Proposal>& ranked, const Prospector& prospector, unsigned threads);

}  // namespace skua::birds
