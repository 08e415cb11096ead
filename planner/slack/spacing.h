#pragma once

#include <vector>

#include "planner/pddl/plan.h"

namespace skua::slack {

/// Forms of a valid plan in which the happenings that depend on each other keep their order under any delay
/// of `slack`. Steps move as little as they can or, in another form, so that no gap between such happenings
/// shrinks.
std::vector<pddl::Plan> spaced_out(const pddl::Task& task, const pddl::Plan& plan,
                                   const pddl::TimeModel& time, double slack, const Budget& budget);

}  // namespace skua::slack
