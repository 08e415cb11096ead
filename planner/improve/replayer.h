#pragma once

// Most changes to a plan break it if every other step keeps its time. The replayer takes a changed plan as a
// skeleton of wanted steps, and follows them as far as they make sense.

#include <optional>
#include <vector>

#include "planner/dynamics/course.h"

namespace skua::improve {

using dynamics::Course;

struct WantedStep : dynamics::Step {
  /// It was taken as soon as it could be, rather than at a time of its own.
  bool is_prompt = false;
};

/// How the replayer copes. With none of these, a step that cannot be followed at its time is dropped.
struct Repairs {
  bool waits = false;    ///< Such a step is followed as soon as it can be.
  bool hurries = false;  ///< A prompt step is followed as soon as it can be, even before its time.
  bool slides =
      false;  ///< When a step is followed early or late, the later ones for its subject move with it.
  bool varies = false;  ///< In place of a step's action, the same action on partly other objects will do.
};

class Replayer {
 public:
  Replayer(const dynamics::CompiledTask& task, const pddl::TimeModel& time, std::optional<double> horizon,
           const Budget& budget);

  std::optional<Course> read(const pddl::Plan& plan) { return course_of(simulator_, plan); }
  /// Makes it the plan that skeletons are changes of. False, with nothing changed, if it cannot be replayed.
  bool adopt(const Course& course);
  const Course& course() const { return course_; }
  const std::vector<WantedStep>& skeleton() const { return skeleton_; }
  /// The state after this many steps of that plan.
  const dynamics::Word* state_after(std::size_t steps) const { return &states_[steps * task_.layout.words]; }

  /// The plan that comes of the skeleton, if it reaches the goal at about the adopted plan's cost or less.
  /// Where waiting can lower the cost, it is also tried with its end at `end_time`.
  std::optional<Course> play(std::vector<WantedStep> skeleton, Repairs repairs, double end_time);
  /// What can be done at this time of the adopted plan, before the steps of that time.
  std::vector<ground::ActionId> applicable_at(double time);

  /// Steps with one subject are taken to belong together. It is the first argument, if there is any.
  bool have_one_subject(ground::ActionId a, ground::ActionId b) const;
  /// How many arguments two actions share, if they are instances of one.
  std::optional<std::size_t> likeness(ground::ActionId a, ground::ActionId b) const;

  bool cost_never_falls() const { return cost_never_falls_; }
  /// What a step must gain to be worth having. Without that, plans would switch things off and on for a
  /// trifle.
  double price_of_step() const;
  /// Whether the plan has added nothing to a cost that never falls.
  bool is_unbeatable() const { return cost_never_falls_ && course_.cost <= first_cost_; }
  Work work() const { return work_ + simulator_.work(); }

 private:
  double bound() const;
  bool is_due(const WantedStep& wanted) const;
  std::optional<ground::ActionId> action_for(const WantedStep& wanted);
  bool take(ground::ActionId action);
  void slide(const WantedStep& followed);
  /// Empty at a dead end. Otherwise whether it has taken a step.
  std::optional<bool> follow_due_step();
  bool wait(double end_time);
  void note_goal(std::optional<Course>& best);

  const dynamics::CompiledTask& task_;
  pddl::TimeModel time_;
  dynamics::Simulator simulator_;
  BudgetPoller poller_;
  bool cost_never_falls_;
  double first_cost_ = 0;
  Course course_;
  std::vector<WantedStep> skeleton_;
  std::vector<dynamics::Word> states_;

  // The replay in progress.
  Repairs repairs_;
  std::vector<WantedStep> pending_;  ///< The next step is last.
  std::vector<dynamics::Step> steps_;
  std::vector<ground::ActionId> applicable_;
  bool is_blocked_ = false;  ///< Some step is waiting for its action to become possible.
  Work work_ = 0;
};

}  // namespace skua::improve
