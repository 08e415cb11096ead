#pragma once

// Noticing that the game differs from the agent's rules, and refitting them.

#include "agent/birds/agent.h"
#include "agent/birds/rebuild.h"

namespace skua::birds {

class ModelRepair {
 public:
  ModelRepair(const Rules& told, Perturbation beliefs);

  /// What the agent now believes. A repair changes it in place.
  const Rules& rules() const { return rules_; }
  const Perturbation& beliefs() const { return beliefs_; }

  /// Fits the launch speed and gravity to the dots of a flight. Returns the mismatch, if there was one.
  std::string check_flight(const Scene& before, const Shot& shot, const std::vector<Point>& dots);
  /// Compares the blocks that a level's first shot broke with rehearsals of it. Later shots say little, since
  /// earlier damage cannot be seen.
  std::string check_outcome(const Scene& before, const Shot& shot, const Scene& after, unsigned threads,
                            const std::stop_token& stop);

 private:
  void believe(const Perturbation& beliefs);

  const Rules& told_;
  Perturbation beliefs_;
  Rules rules_;
};

}  // namespace skua::birds
