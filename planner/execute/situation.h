#pragma once

// The present of a run: a task whose initial state is now, and the steps that are running. It moves on under
// the validator's rules, but it takes any step and any reading, and a step runs until it is told to end.

#include <optional>
#include <string>
#include <vector>

#include "planner/execute/news.h"
#include "planner/validate/world.h"

namespace skua::execution {

/// Steps are numbered as they start.
enum class StepId : std::uint32_t {};

struct Running {
  StepId id{};
  pddl::PlanStep step;  ///< Its duration is the model's or, where that leaves a choice, the plan's.
  /// With its objects and control values, and with what held at its start.
  pddl::DurativeAction action;
  double shortest = 0;
  double longest = 0;
  pddl::Effect undo{};  ///< Takes back its start.

  bool is_fixed() const { return shortest >= longest; }
  double end() const { return pddl::round_time(step.time + step.duration.value_or(0)); }
};

/// A step that has started, with its true duration once it has ended.
struct Deed {
  enum class End : std::uint8_t { not_yet, well, aborted };
  pddl::PlanStep step;
  End end = End::not_yet;
};

/// Whether they are the same action on the same objects.
inline bool is_same_action(const pddl::PlanStep& one, const pddl::PlanStep& other) {
  return one.action == other.action && one.arguments == other.arguments;
}

class Situation {
 public:
  enum class Watch : std::uint8_t { nothing, invariants };
  /// An invariant that has failed.
  struct Breach {
    StepId step;
    std::string reason;
  };

  Situation(pddl::Task task, const pddl::TimeModel& time, const Budget& budget);

  double now() const { return now_; }
  /// The value of `total-time`, which without time is the number of steps.
  double elapsed() const { return has_time_ ? now_ : static_cast<double>(steps_); }
  const pddl::TimeModel& time_model() const { return time_; }
  /// Whether the run has a clock, though its last timed fact may have passed.
  bool has_time() const { return has_time_; }
  /// Its timed facts count from now. Its constraints are only watched, and its goal is in `goals`.
  const pddl::Task& task() const { return task_; }
  /// The same with its metric counting the past, and with the constraints that can still be kept. Those that
  /// ask for something to come about are left out unless it `owes` them.
  pddl::Task task_from_here(bool owes, const Budget& budget) const;
  /// The parts of the goal.
  std::vector<pddl::Condition> goals() const;
  const std::vector<Running>& running() const { return running_; }
  /// The oldest, or null.
  const Running* find_running(const pddl::PlanStep& step) const;
  Running& running_step(StepId id);
  /// How many constraints, or instances of one, have failed for good.
  std::size_t broken_constraints() const;
  /// Why the model could not follow the last change, if it could not.
  const std::string& fault() const { return fault_; }
  double value(const pddl::Fluent& fluent) const;
  std::vector<bool> holds(const std::vector<pddl::Condition>& conditions, const Budget& budget) const;
  /// Why the task does not allow the step to start now, or the running step to end. Empty if it does.
  std::string refusal(const pddl::PlanStep& step, const Budget& budget) const;
  std::string refusal(const Running& running, const Budget& budget) const;
  /// Those of the news' facts that are not so yet, with the facts that a full list leaves out.
  std::vector<pddl::Effect> surprises_in(const News& news) const;

  /// It stops early at a breach.
  std::optional<Breach> advance(double until, const Budget& budget, Watch watch = Watch::nothing);
  /// Returns the step as it is taken: now, and with a duration that the model allows if it is durative.
  Running start(pddl::PlanStep step, const Budget& budget);
  void end(StepId id, const Budget& budget);
  void abort(StepId id, const Budget& budget);
  void apply(const pddl::Effect& effect, const Budget& budget);
  /// Takes on the objects, the goals and the timed facts.
  void extend(const News& news, const Budget& budget);

 private:
  class Instance;

  /// Runs `work` on the validator's instantiation, and takes on the state that it leaves.
  template <class Work>
  void change(const Budget& budget, const Work& work);
  Running take_running(StepId id);

  pddl::Task task_;
  pddl::TimeModel time_;
  double now_ = 0;
  bool has_time_;
  std::size_t steps_ = 0;
  std::vector<Running> running_;
  std::vector<pddl::Condition> goals_;
  std::vector<pddl::Condition> cancelled_;  ///< Instances of goals that stand for all objects, new ones too.
  std::vector<pddl::Constraint> constraints_;
  // A broken preference stops nothing, so each kind of constraint is watched as one.
  pddl::PreferenceId of_trajectories_;
  pddl::PreferenceId of_states_;
  validation::Violations violated_by_steps_;
  std::string fault_;
};

}  // namespace skua::execution
