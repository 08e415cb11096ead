#pragma once

// Safety is usually written as an event that deletes a fact such as (ok), which the goal needs and nothing
// restores. The relaxations see such a wall only once it has been hit. This measures the distance to it.

#include <vector>

#include "planner/dynamics/compiled_task.h"

namespace skua::heuristics {

class Hazards {
 public:
  explicit Hazards(const dynamics::CompiledTask& task);

  /// The sum, over the fatal events and the constraints, of a share that is 0 at the widest margin seen so
  /// far, 1 at the wall, and more beyond it. The facts that an event needs are left aside: a battery that is
  /// not in use now is still better full.
  double danger(dynamics::StateView state);
  /// Takes in the margins seen since the last call. Between two calls, dangers can be compared.
  void calibrate();
  /// How many of the limits are broken in the state, each counting more the further it is passed.
  double harm(dynamics::StateView state);
  /// The task without its constraints and its fatal events, in which one can see how far past them a state
  /// goes.
  static ground::Task without_walls(const ground::Task& task);
  std::size_t size() const { return walls_.size(); }

 private:
  struct Wall {
    ground::ConditionId condition;
    bool is_fatal_when;  ///< An event is fatal when its condition is true, a constraint when it is false.
    double scale = 0;
    double widest = 0;
  };

  /// Positive by how clearly the condition holds, or negative by how far it is from that. Not a number if it
  /// has no comparison.
  double robustness(ground::ConditionId id);

  const dynamics::CompiledTask& task_;
  dynamics::Machine machine_;
  std::vector<Wall> walls_;
};

}  // namespace skua::heuristics
