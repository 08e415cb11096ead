#pragma once

// How hopeful a level is after a rehearsed shot, by planning the next bird there. It tells the shot that
// clears a path from the one that buries a pig, though neither may kill.

#include "agent/birds/beliefs/stages.h"
#include "agent/birds/skua/proposals.h"

namespace skua::birds {

/// Plans for a scene, with the critic's chances.
using Planner = std::function<Proposals(const Stages&)>;

/// That so many birds kill all the pigs, if each takes one of these plans and none spoils another's. An
/// opening is a shot more, before them.
double chance_of_clearing(const std::vector<Proposal>& plans, std::size_t pigs, int birds,
                          const Proposal& opening = {});

class NextBird {
 public:
  /// The stages and the proposals must outlive it.
  NextBird(const Stages& stages, const World& before, const Proposals& proposals, Planner planner);

  /// The chance of a win after a shot that changes nothing.
  double after_miss() const { return known_.front().chance; }
  double after(const World& world);
  /// Before any rehearsal: as if the later birds could do what this one can, in the scene as it is.
  double after(const Proposal& plan) const;

 private:
  struct Ending {
    Scene scene;
    std::vector<double> health;
    double chance;
  };

  const Stages& stages_;
  const Proposals& proposals_;
  Planner planner_;
  int later_birds_;
  /// Many rehearsals end alike, and are planned for once.
  std::vector<Ending> known_;
};

}  // namespace skua::birds
