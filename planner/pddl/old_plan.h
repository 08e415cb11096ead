#pragma once

#include "planner/pddl/plan.h"

namespace skua::pddl {

/// A plan that may have been made for another task.
struct OldPlan {
  /// A step with an action or an object that this task lacks.
  struct StaleStep {
    double time = 0;
    std::vector<std::string> words;
    std::optional<double> duration;
  };

  Plan plan;
  std::vector<StaleStep> stale;
};

/// As `read_plan`, which would refuse the stale steps.
OldPlan read_old_plan(const Task& task, const SourceFile& file, const Budget& budget = Budget());

}  // namespace skua::pddl
