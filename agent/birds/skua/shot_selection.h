#pragma once

// Choosing a shot by rehearsal, within an allowance of trials.

#include <functional>

#include "agent/birds/beliefs/stages.h"
#include "agent/birds/rehearsal.h"
#include "agent/birds/skua/experience.h"

namespace skua::birds {

/// Up to this many rehearsals, each is chosen with care.
inline constexpr double kFewTrials = 100;

/// How many games in this very scene a shot's rehearsals count as.
inline constexpr double kTrustInRehearsals = 1.5;

/// Plans shots for a scene, best first.
using Proposer = std::function<std::vector<Shot>(const Stages&)>;

struct Verdict {
  std::vector<Candidate> candidates;  ///< Best first.
  std::string reason;
  std::optional<Scene> expected = std::nullopt;
  std::vector<double> health{};  ///< Of each pig after the best shot, where it lives on. Otherwise 0.
  // From a race only.
  std::size_t lane = 0;
  std::size_t rehearsals = 0;
  double chance_of_win = 0;
};

/// Tries the planned shots, then variations and blind shots, looks a bird ahead if that is cheap, and repeats
/// the best: finely if all is known, and otherwise in the other worlds that it might be. The shots are in the
/// stages' frame. The result does not depend on the number of threads.
Verdict select_shot(Stages& stages, const std::vector<Shot>& planned, const Proposer& plan_next,
                    const Recollection& recollection, const AgentOptions& options,
                    const std::stop_token& stop);

}  // namespace skua::birds
