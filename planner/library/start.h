#pragma once

// Planning from the middle of a run. The solver is given a task that begins at the state, in which what is
// left of each running action is an action that must start at once. Its plans are judged as the ends of plans
// of the original task, so a flaw in the restatement can lose a plan but never pass a wrong one.

#include "planner/library/task_data.h"

namespace skua::library {

class Start {
 public:
  explicit Start(const Simulator& state);

  const Task& original() const { return original_; }
  const TimeOptions& time() const { return time_; }
  const pddl::Task& restated() const { return restated_; }
  /// How much of a horizon is used up when the restated task begins.
  double elapsed() const { return elapsed_; }
  double now() const { return now_; }
  const std::vector<pddl::PlanStep>& past() const { return past_; }
  ground::Losses losses() const { return losses_; }

  /// A plan of the restated task as the steps that are left of the run, at the run's times.
  pddl::Plan rest_of(const pddl::Plan& restated) const;
  /// The same with the steps so far before them, which makes a plan of the original.
  pddl::Plan whole_of(const pddl::Plan& restated) const;
  /// The reverse of `rest_of`. Throws Error if a step lies before the state.
  pddl::Plan restate(const pddl::Plan& rest) const;

 private:
  Task original_;
  TimeOptions time_;
  std::vector<pddl::PlanStep> past_;
  double now_ = 0;
  double origin_ = 0;  ///< The time of the run at which the restated task begins.
  double elapsed_ = 0;
  pddl::Task restated_;
  std::vector<pddl::PlanStep> resumptions_;
  ground::Losses losses_;
};

}  // namespace skua::library
