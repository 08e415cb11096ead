#pragma once

// Choosing a shot by rehearsal, within an allowance of trials.

#include <functional>

#include "agent/birds/beliefs/stages.h"
#include "agent/birds/rehearsal.h"

namespace skua::birds {

/// Up to this many rehearsals, each is chosen with care.
inline constexpr double kFewTrials = 100;

/// Plans shots for a scene, best first.
using Proposer = std::function<std::vector<Shot>(const Stages&)>;

struct Verdict {
  std::vector<Candidate> candidates;  ///< Best first.
  std::string reason;
  Scene expected;
};

/// Tries the planned shots, then variations and blind shots, looks a bird ahead if that is cheap, and repeats
/// the best: finely if all is known, and otherwise in the other worlds that it might be. The shots are in the
/// stages' frame. The result does not depend on the number of threads.
Verdict select_shot(Stages& stages, const std::vector<Shot>& planned, const Proposer& plan_next,
                    const AgentOptions& options, const std::stop_token& stop);

}  // namespace skua::birds
