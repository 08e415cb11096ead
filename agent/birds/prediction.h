#pragma once

#include "physics/birds/geometry.h"
#include "planner/pddl/plan.h"

namespace skua::birds {

/// Its steps and its end, without which the goal would be tested as the bird leaves the slingshot.
std::string written_plan(const pddl::Task& task, const pddl::Plan& plan);

/// Where the first bird flies if the model is right. `flying` is the predicate that holds of it meanwhile.
std::vector<Point> predicted_path(const pddl::Task& task, const pddl::Plan& plan, const std::string& flying);

}  // namespace skua::birds
