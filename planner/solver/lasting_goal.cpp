#include "planner/solver/lasting_goal.h"

#include <algorithm>

namespace skua::solver {

pddl::Task with_lasting_goal(pddl::Task task) {
  pddl::Problem& problem = task.problem;
  // No name in a file has a space.
  const pddl::Atom over{task.domain.predicates.add({"timed effects over", {}, {}}), {}};
  const double last = std::ranges::max_element(problem.timed_effects, {}, &pddl::TimedEffect::time)->time;
  problem.timed_effects.push_back({last, {.kind = pddl::Effect::Kind::add, .atom = over}});
  problem.goal = {.children = {std::move(problem.goal), pddl::literal(over)}};
  return task;
}

pddl::Plan without_last_wait(pddl::Plan plan) {
  plan.end_time = pddl::last_end_of(plan);
  return plan;
}

}  // namespace skua::solver
