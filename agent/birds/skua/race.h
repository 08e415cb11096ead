#pragma once

// Choosing a shot with few rehearsals, in a world that is not well known.

#include "agent/birds/skua/next_bird.h"
#include "agent/birds/skua/shot_selection.h"

namespace skua::birds {

/// The shots that may be taken after one wait.
struct Lane {
  const Stages* stages;  ///< Of the scene that the bird would find.
  const Proposals* proposals;
  double wait_s = 0;
};

struct Racecourse {
  std::vector<Lane> lanes;
  /// The worlds that it might be, by number.
  std::function<const World&(std::size_t)> world;
  const Recollection* recollection = nullptr;
  /// To judge a rehearsal by the bird after it. It may be empty.
  Planner plan_next = nullptr;
  bool needs_win = false;
};

/// Each rehearsal is in another of the worlds that it might be, and of the shot that may yet prove the best.
/// The shots are in the stages' frame. The result does not depend on the number of threads.
Verdict race(const Racecourse& course, std::size_t rehearsals, const AgentOptions& options,
             const std::stop_token& stop);

}  // namespace skua::birds
