#pragma once

#include <vector>

#include "planner/dynamics/executor.h"

namespace skua::dynamics {

/// Lets time pass by explicit Euler steps, testing conditions only between them. A step is cut short to land
/// on a timed effect or on the longest duration of a running action. False means a dead end.
class DiscreteTime {
 public:
  DiscreteTime(const CompiledTask& task, Executor& executor)
      : task_(task),
        executor_(executor),
        machine_(executor.machine),
        clock_(task.clock.value_or(Register{})) {}

  bool begin();
  bool act(ActionId id) {
    if (task_.has_acted) {
      const bool is_end = task_.source.actions[id].role == ground::Operator::Role::end;
      if (is_end && machine_.holds(*task_.has_acted)) return false;
      machine_.set(*task_.has_acted, !is_end);
    }
    return executor_.perform(task_.actions[id]) && machine_.holds(task_.constraint);
  }
  /// False also if nothing would ever change.
  bool step(double until);

 private:
  bool activities_allow(double& until);
  bool invariants_survived();

  const CompiledTask& task_;
  Executor& executor_;
  Machine& machine_;
  Register clock_;
  std::vector<std::pair<Register, double>> rates_;
};

}  // namespace skua::dynamics
