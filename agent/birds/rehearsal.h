#pragma once

// Trying shots in a world of the agent's own. The skua and sampler agents share it.

#include <span>

#include "agent/birds/agent.h"

namespace skua::birds {

inline constexpr double kFarMissU = 4;

struct Trial {
  World after;
  /// Higher is better for the whole level. A win is above 0 and anything else below, by about one for each
  /// pig.
  double value;
  /// The least distance between a pig that lives and anything that moved, which shows a near miss.
  double miss_u;
};

struct Rehearsal {
  const World* world;
  Shot shot;
  double wait_s = 0;  ///< Before the shot, in a world that is in motion.
};

/// Plays each shot in a copy of its world, on several threads, until nothing more can come of it.
std::vector<Trial> rehearse(std::span<const Rehearsal> rehearsals, unsigned threads,
                            const std::stop_token& stop);

/// The shot with a tap at a sensible time for the bird, or as it is for a red one. `variety`, from 0 to 1,
/// runs from the earliest such time to the latest.
Shot with_tap(Shot shot, const Scene& scene, const Rules& rules, double variety);

}  // namespace skua::birds
