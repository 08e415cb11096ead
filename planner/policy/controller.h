#pragma once

// The task as a controller sees it: at each step it takes any number of actions, and then waits for one step.

#include <memory>
#include <string>

#include "planner/dynamics/course.h"
#include "planner/ground/grounder.h"
#include "planner/lower/lower.h"

namespace skua::policy {

/// A task that is lowered, grounded and compiled, with names for its parts.
struct Plant {
  Plant(const pddl::Task& original, const pddl::TimeModel& model, ground::Keep keep, const Budget& budget);
  Plant(const Plant&) = delete;
  Plant& operator=(const Plant&) = delete;
  ~Plant() = default;

  std::string name_of(const ground::Instance& instance) const;
  /// Each action has a name of its own, whatever the grounding.
  std::string choice_name(ground::ActionId action) const;

  /// Puts the simulator into the state at the end of the steps so far, and returns them. Empty if the initial
  /// state is a dead end. Throws ForeignPast.
  std::optional<dynamics::Course> begin(dynamics::Simulator& simulator, const pddl::Plan& past) const;

  pddl::TimeModel time;
  lower::Lowered lowered;
  ground::Task ground;
  dynamics::CompiledTask compiled;
};

/// Waits for one step, or until a durative action must end. False at a dead end.
bool wait_one_step(dynamics::Simulator& simulator, double delta,
                   dynamics::Watch watch = dynamics::Watch::nothing);

/// Of what a policy takes for granted: the constants, the timed facts and the goal.
std::string digest_of_setting(const pddl::Task& task);

}  // namespace skua::policy
