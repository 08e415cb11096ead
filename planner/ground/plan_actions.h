#pragma once

#include "planner/ground/task.h"
#include "planner/pddl/plan.h"

namespace skua::ground {

/// The ground actions that the steps of a plan may stand for. A plan of the original task can be read in a
/// lowered one, whose actions may have more arguments.
struct PlanActions {
  struct Step {
    /// One name may stand for several: one for each duration that was sampled, say.
    std::vector<ActionId> starts;
    std::vector<ActionId> ends;
  };

  PlanActions(const Task& task, const pddl::Plan& plan);

  std::vector<Step> steps;
  // What a plan of the original task leaves out.
  std::vector<ActionId> timed;     ///< Timed effects, in a task without clocks.
  std::vector<ActionId> noting;    ///< They note that a deadline has been met, and never do harm.
  std::optional<ActionId> finish;  ///< It pays for the preferences that are not met.
};

}  // namespace skua::ground
