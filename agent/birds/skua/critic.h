#pragma once

// A second opinion on plans. The model's rules for a collapse are rough, so boosted decision trees read the
// course that a plan predicts, and give each pig's chance of dying. They need no rehearsal.

#include "agent/birds/skua/clues.h"

namespace skua::birds {

/// It tells shots apart that are alike to the model, so it gets some of those too.
inline constexpr Listing kListForCritic{64, 0.7};

/// Throws std::logic_error if it was trained on other clues.
double chance_of_death(const Clues& clues);

/// Ranks the plans anew. It knows only the usual domain with all its blocks, and leaves other plans alone.
void criticise(Proposals& proposals, const detailed::Setting& setting, unsigned threads);

}  // namespace skua::birds
