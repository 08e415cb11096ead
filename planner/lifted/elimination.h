#pragma once

#include "planner/lifted/world.h"
#include "planner/pddl/plan.h"

namespace skua::lifted {

/// Drops each step, with the later ones that then cannot be taken, if the goal is still reached at no higher
/// cost. It tries no more after `most` work. The world must be in the initial state, and is left so.
pddl::Plan without_needless_steps(World& world, const StepList& path, double epsilon, Work most);

}  // namespace skua::lifted
