#pragma once

// What stands in the way of a false condition: the need that is hardest to meet, of the instance of an
// operator that is likeliest to make it true, and so on down to what nothing can mend.

#include <string>

#include "planner/validate/execution.h"
#include "planner/validate/hardness.h"

namespace skua::validation {

/// For a test that is false in the execution's present state. Each clause starts with a semicolon.
std::string describe_obstacles(World& world, const Test& test, const Execution& execution);

struct Obstacle {
  std::optional<Test> goal;  ///< The part of the goal that it bars. Empty if it bars a constraint.
  std::string story;         ///< For a part of the goal, as from `describe_obstacles`.
  std::string deadline;      ///< A clause on a deadline that bears on it, if the story names none.
  Hardness hardness = Hardness::easy;
  std::optional<pddl::PlanStep> next_step{};  ///< The action that the story ends with, if it lacks nothing.
};

/// Among the false parts of the goal and what the constraints still ask for. Empty if there are none.
std::optional<Obstacle> find_hardest_obstacle(World& world, const Test& goal, const Execution& execution);

/// Why no instance of the operator can ever fire, as a clause. Empty if that is not plain to see.
std::string why_never(World& world, const pddl::Schema& schema, const Execution& execution);

}  // namespace skua::validation
