#pragma once

// What a film says about each trait. Its episodes are replayed with several values of one trait at a time, so
// a trait that plays no part in an episode gains nothing from a lucky replay.

#include "agent/birds/beliefs/episodes.h"

namespace skua::birds {

/// `stages` are of the scene before the shot. Earlier shots may have damaged it, which cannot be seen.
void weigh_film(const Film& film, const Aftermath& aftermath, bool may_be_damaged, Stages& stages,
                ContactBeliefs& beliefs, const AgentOptions& options, const std::stop_token& stop);

}  // namespace skua::birds
