#pragma once

// Choosing a shot by rehearsal, within an allowance of trials.

#include <functional>

#include "agent/birds/rebuild.h"
#include "agent/birds/rehearsal.h"

namespace skua::birds {

/// Plans shots for a scene, best first.
using Proposer = std::function<std::vector<Shot>(const Scene&)>;

struct Verdict {
  std::vector<Candidate> candidates;  ///< Best first.
  std::string reason;
};

/// Tries the planned shots, then variations and blind shots, looks a bird ahead if that is cheap, and repeats
/// the best with small errors. The result does not depend on the number of threads.
Verdict audition(const Rebuilt& stage, const std::vector<Shot>& planned, const Proposer& plan_next,
                 const AgentOptions& options, const std::stop_token& stop);

}  // namespace skua::birds
