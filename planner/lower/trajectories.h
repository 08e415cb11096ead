#pragma once

#include "planner/lower/monitor.h"
#include "planner/pddl/usage.h"

namespace skua::lower {

/// Turns trajectory constraints into monitors and conditions on the last state.
class Trajectories {
 public:
  Trajectories(pddl::Task& task, Watching watching, double epsilon)
      : task_(task), watching_(watching), epsilon_(epsilon), has_time_(task.has_time()), usage_(task) {}

  /// What holds in the last state if the trajectory was kept. A hard one also cuts off a plan that breaks it.
  Condition add(const pddl::Variables& parameters, const pddl::Trajectory& trajectory, bool is_hard);
  /// To be called once, after the last trajectory has been added.
  void start_clock();

  std::vector<Monitor> monitors;

 private:
  struct Outcome {
    std::optional<Condition> breach = std::nullopt;  ///< Once this has held, nothing makes up for it.
    Condition at_end{};
  };

  Outcome watch(const pddl::Trajectory& trajectory, Monitor& monitor);
  Outcome watch_deadline(double time, Monitor& monitor);
  Outcome watch_debt(const pddl::Trajectory& trajectory, Monitor& monitor);
  Outcome watch_hold(const pddl::Trajectory& trajectory, Monitor& monitor);
  pddl::Fluent new_stamp(const pddl::Variables& variables, double first);
  bool flows(const Condition& condition) const;
  void fire_once_an_instant(Monitor& monitor);
  /// The time, or without time the number of steps. The monitor then watches that too.
  Expression now(Monitor& monitor, double matters_until);
  bool has_windows() const { return has_time_ && watching_ == Watching::by_actions; }

  pddl::Task& task_;
  Watching watching_;
  double epsilon_;
  bool has_time_;
  pddl::Usage usage_;
  std::optional<pddl::Fluent> clock_;
  double clock_matters_until_ = 0;
};

}  // namespace skua::lower
