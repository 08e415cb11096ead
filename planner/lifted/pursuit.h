#pragma once

// Follows a relaxed plan in the real task. The steps for a subgoal come from a query in which the subgoal's
// objects are given, so it does not matter how many other steps the state has.

#include <unordered_set>
#include <vector>

#include "planner/lifted/relaxation.h"
#include "planner/lifted/space.h"

namespace skua::lifted {

class Pursuit {
 public:
  struct Achiever {
    std::size_t step;
    double merit;  ///< What it gives the relaxed plan, less what it takes away.
  };

  /// The plan is that of the space's present state. `price` is the merit that a unit of cost takes away.
  Pursuit(Space& space, const RelaxedPlan& plan, double price, Random* random);

  /// Some of the steps that achieve the subgoal in the present state, the best first.
  std::vector<Achiever> find_achievers(const Subgoal& subgoal);
  /// Takes the goals in turn, and achieves for each what it needs. With `is_strict` it stops at the first
  /// that fails. Returns the state with the most goals or, failing a gain, where it got furthest. The space
  /// is left anywhere.
  NodeId walk(std::span<const std::size_t> goals, bool is_strict);

  StepList steps;  ///< Those of the last achievers.

 private:
  bool holds(const Subgoal& subgoal);
  double deficit_of(const Subgoal& subgoal);
  void collect(const Schema& schema, const Effect& effect, const Pattern& target, const Subgoal& subgoal);
  bool is_helped(const Subgoal& subgoal) const;
  double merit_of_next() const;
  bool achieve(const Subgoal& subgoal);
  bool pursue(std::size_t goal);

  Space& space_;
  World& world_;
  const RelaxedPlan& plan_;
  double price_;
  Random* random_;
  std::unordered_set<AtomId> needed_;
  std::vector<std::uint8_t> descents_;  ///< How often the needs of each subgoal have been pursued.
};

}  // namespace skua::lifted
