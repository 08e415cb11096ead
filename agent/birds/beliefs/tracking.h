#pragma once

// A change in friction or strength shows in few impacts, and only until chance takes over. So each first shot
// is played again under the rules and under a few such changes, and the one that follows its film best gains.

#include "agent/birds/beliefs/stages.h"

namespace skua::birds {

/// For each of kTrackedChanges: the logarithm of how much likelier it makes the film than the rules do.
TrackedEvidence track_film(const Aftermath& aftermath, std::size_t impact, const Rules& told,
                           const Theory& theory, const AgentOptions& options, const std::stop_token& stop);

/// Plays the shot again with each of the traits, in the stages of the scene before it.
std::vector<Straying> replay_film(const Aftermath& aftermath, std::size_t impact, Stages& stages,
                                  std::span<const Traits> traits, const AgentOptions& options,
                                  const std::stop_token& stop);

}  // namespace skua::birds
