#pragma once

// From the whole language to the part that the grounder knows. Trajectory constraints, preferences, object
// fluents and `over all` in effects become facts, counters, conditional effects and events, and control
// parameters become a choice among samples.

#include <map>
#include <string>
#include <vector>

#include "planner/lower/controls.h"
#include "planner/pddl/plan.h"

namespace skua::lower {

/// Whether the task has anything that the grounder does not know, or that its plans leave out.
bool is_needed(const pddl::Task& task);

struct Options {
  pddl::TimeModel time{};
  /// Every plan must cost what the validator says, even if that makes the search far slower.
  bool prices_exactly = false;
  /// Control parameters stay, for a method that chooses their values itself.
  bool keeps_controls = false;
};

class Lowered {
 public:
  explicit Lowered(const pddl::Task& original, const Options& options = {});

  /// Makes a plan of `task` one of the original task.
  pddl::Plan raise(pddl::Plan plan) const;
  /// A plan of the original task with samples for its control values, so that its steps name actions of
  /// `task`. Empty if some step has values that are no sample.
  std::optional<pddl::Plan> with_samples(pddl::Plan plan) const;

  pddl::Task task;
  /// For each conjunct of the goal, what the user wrote. Empty for one that only serves a pass.
  std::vector<std::string> goal_texts;
  /// Whether the passes keep actions apart that the original task lets happen at one instant.
  bool separates_actions = false;

 private:
  std::map<std::string, std::size_t> visible_parameters_;
  SampleObjects samples_;
  bool may_wait_;  ///< Whether anything can happen after the last of the user's steps.
};

}  // namespace skua::lower
