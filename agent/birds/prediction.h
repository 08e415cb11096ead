#pragma once

#include "physics/birds/geometry.h"
#include "planner/pddl/plan.h"

namespace skua::birds {

/// Where the first bird flies if the model is right. `flying` is the predicate that holds of it meanwhile.
std::vector<Point> predicted_path(const pddl::Task& task, const pddl::Plan& plan, const std::string& flying);

}  // namespace skua::birds
