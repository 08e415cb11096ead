#pragma once

// The goals that a run has left over are the hard ones, often because the others stand in their way or use up
// what they need. The next run takes them first, as in squeaky wheel optimisation (Joslin and Clements,
// 1999).

#include "planner/width/relaxation.h"

namespace skua::width {

class Agenda {
 public:
  Agenda() = default;
  explicit Agenda(const FactSet& goals) : tiers_{goals} {}

  /// Puts the goals that are open in the state before all others.
  void promote(const Word* state);
  /// How many goals of the first unfinished tier are open, and all those of the later tiers.
  std::uint32_t count_left(const Word* state) const;
  /// The goals of those later tiers.
  FactSet postponed(const Word* state) const;

 private:
  std::vector<FactSet> tiers_;
  std::vector<std::uint32_t> counts_after_{0};
};

}  // namespace skua::width
