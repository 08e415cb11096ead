#pragma once

#include "planner/pddl/plan.h"

namespace skua::pddl {

/// Where the file names the action of each step that `read_plan` gives.
std::vector<SourcePosition> step_positions(const Task& task, const SourceFile& file, const Budget& budget);

}  // namespace skua::pddl
