#pragma once

// A second opinion on plans. The model's rules for a collapse are rough, so boosted decision trees read the
// course that a plan predicts, and give each pig's chance of dying. They need no rehearsal.

#include "agent/birds/skua/clues.h"

namespace skua::birds {

/// Throws std::logic_error if it was trained on a clue that is not among these.
double chance_of_death(const Clues& clues);

struct Occasion {
  BirdKind bird;
  bool is_last_bird;
  /// The chance that each pig has outlived the earlier shots of the plan. Empty if there are none.
  std::vector<double> survivals{};
};

/// Gives each shot its chances and its merit.
void criticise(std::vector<Proposal>& shots, const ClueFinder& finder, const Occasion& occasion,
               unsigned threads);

}  // namespace skua::birds
