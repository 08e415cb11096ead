#pragma once

// States that a symmetry of the task maps onto each other are equally far from the goal, so a search needs
// only one of them. It keeps the state that it has reached, and finds duplicates by the least image
// (Domshlak, Katz and Shleyfman, 2012). So every stored state is reachable, as the estimates assume.

#include "planner/optimal/step_task.h"

namespace skua::optimal {

class Orbits {
 public:
  /// It knows no symmetry.
  Orbits() = default;
  /// After about `most_work` it settles for the symmetries so far.
  Orbits(const StepTask& task, const dynamics::StateLayout& layout, Work most_work, const Budget& budget,
         Work& work);

  std::size_t generator_count() const { return generators_.size(); }
  /// Applies generators to the key of a state for as long as they make it less.
  void minimise(dynamics::Word* key, Work& work);

 private:
  struct Shift {
    std::uint32_t to;
    std::uint32_t from;
  };
  struct Generator {
    std::vector<Shift> bits;
    std::vector<Shift> words;

    bool lessens(const dynamics::Word* key, std::size_t& compared) const;
  };

  std::vector<Generator> generators_;
  std::vector<dynamics::Word> before_;
};

}  // namespace skua::optimal
