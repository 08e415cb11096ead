#pragma once

#include <vector>

#include "planner/pddl/plan.h"

namespace skua::repair {

/// How a plan differs from an older one. Two steps are the same if their actions and their objects are.
struct Changes {
  /// A step of both plans that has another time, duration or control value.
  struct Shift {
    pddl::PlanStep before;
    pddl::PlanStep after;
  };

  // Each list is in order of time.
  std::vector<pddl::PlanStep> dropped{};
  std::vector<pddl::PlanStep> added{};
  std::vector<Shift> shifted{};

  std::size_t count() const { return dropped.size() + added.size(); }
};

/// In a task without time, a step that only has another place in the plan is not shifted.
Changes changes_between(const pddl::Plan& before, const pddl::Plan& after, bool has_time);

}  // namespace skua::repair
