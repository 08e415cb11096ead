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
    if (task_.has_acted) return act_among_activities(id);
    return perform(id);
  }
  /// False also if nothing would ever change.
  bool step(double until);
  /// Whether the last step moved nothing but the timer of the timed effects, so that a long one would do the
  /// same as many short ones.
  bool is_idle() const;

 private:
  bool perform(ActionId id) {
    if (!executor_.perform(task_.actions[id])) return false;
    if (machine_.holds(task_.constraint)) return true;
    // Without time, a plan may still give two steps one number.
    if (!task_.is_discrete) executor_.losses.report(ground::Loss::coinciding_actions);
    return false;
  }
  bool act_among_activities(ActionId id);
  bool activities_allow(double& until);
  bool invariants_survived();

  const CompiledTask& task_;
  Executor& executor_;
  Machine& machine_;
  Register clock_;
  std::vector<std::pair<Register, double>> rates_;
};

}  // namespace skua::dynamics
