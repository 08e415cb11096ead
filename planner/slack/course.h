#pragma once

// Carries out a plan under the validator's rules, and stops at each instant for whoever wants to look.

#include <deque>
#include <functional>
#include <set>
#include <span>

#include "planner/validate/happenings.h"

namespace skua::slack {

/// The breakpoints of tables make an instant of their own, ahead of what else happens at their time.
inline bool is_breakpoint(const validation::Snap& snap) {
  return snap.rank().second < 0;
}

class Course {
 public:
  using Instant = std::span<validation::Snap* const>;
  using Look = std::function<void(validation::Execution&, Instant)>;

  struct Looks {
    /// Chooses how long a step takes, given the duration that the model fixes as it starts.
    std::function<double(std::size_t step, double fixed)> duration = nullptr;
    /// Around the happenings of each instant. `before` also sees the end, as an instant without any.
    Look before = nullptr;
    Look after = nullptr;  ///< It also sees the first state, in the same way.
    std::function<void(const validation::Rule&)> event = nullptr;
  };

  /// The task and the budget must outlive it.
  Course(const pddl::Task& task, const pddl::TimeModel& time, const Budget& budget)
      : world(task, budget), time_(time), budget_(budget) {}

  /// Call it before each run, always with the same steps.
  void load(const pddl::Plan& plan);
  /// Up to `end`. False if something fails on the way; the goal is not tested.
  bool run(const Looks& looks);

  validation::World world;
  std::deque<validation::Snap> snaps;  ///< The starts of the steps, then the timed effects.
  validation::Test goal;
  double end = 0;

 private:
  void choose_duration(validation::Snap& start, validation::Execution& execution, const Looks& looks);

  pddl::TimeModel time_;
  const Budget& budget_;
  pddl::Plan plan_;
  bool has_rules_ = false;
};

}  // namespace skua::slack
