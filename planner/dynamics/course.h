#pragma once

// A plan in the terms of the ground task, so that the compiled dynamics can replay it.

#include <optional>
#include <span>
#include <vector>

#include "planner/dynamics/simulator.h"

namespace skua::dynamics {

struct Course {
  std::vector<Step> steps{};  ///< In order of time. Without time, they are at 1, 2, 3 and so on.
  double end_time = 0;
  /// The metric, negated if it is to be maximised. Without one, the end time.
  double cost = 0;
};

pddl::Plan plan_of(const ground::Task& task, const Course& course);

/// Empty if the simulator cannot follow the plan to the goal, as when an action overlaps itself.
std::optional<Course> course_of(Simulator& simulator, const pddl::Plan& plan);

/// Waits for the step's time, and takes it. False if it is not applicable then, or a dead end is met.
bool take(Simulator& simulator, const Step& step);

/// The cost of a course that would end in the simulator's state, with this many steps.
double cost_so_far(Simulator& simulator, std::size_t steps);

}  // namespace skua::dynamics
