#include "planner/library/step_limit.h"

#include <algorithm>
#include <cmath>

namespace skua::library {
namespace {

/// The task with a count of the steps, which no action may take past `most`.
pddl::Task with_step_limit(pddl::Task task, double most) {
  const pddl::Fluent steps{task.domain.functions.add({"steps taken", {}, {}}), {}};
  task.problem.values.push_back({steps, 0});
  const pddl::Condition has_room{
      .kind = pddl::Condition::Kind::comparison,
      .comparison = pddl::Comparison::less_equal,
      .sides = {{.kind = pddl::Expression::Kind::fluent, .fluent = steps}, {.number = most - 1}}};
  const pddl::Effect count{.kind = pddl::Effect::Kind::update,
                           .update = pddl::Update::increase,
                           .target = steps,
                           .value = {.number = 1}};
  for (pddl::Operator& action : task.domain.actions) {
    action.precondition = {.children = {std::move(action.precondition), has_room}};
    action.effect = {.children = {std::move(action.effect), count}};
  }
  return task;
}

}  // namespace

solver::Result solve_within_horizon(const pddl::Task& task, const solver::Options& options,
                                    const Budget& budget) {
  if (task.has_time() || !options.horizon) return solver::solve(task, options, budget);
  const double most = std::floor(*options.horizon);
  const auto fits = [&](const solver::Solution& solution) {
    return static_cast<double>(solution.plan.steps.size()) <= most;
  };

  // The count tells apart states that are otherwise the same, so it is added only if the horizon binds. An
  // anytime search would never end to show that.
  std::optional<solver::Solution> in_hand;
  if (options.aim != solver::Aim::anytime) {
    solver::Options unbounded = options;
    unbounded.on_plan = [&](const solver::Solution& solution, const solver::Statistics& now) {
      if (!fits(solution)) return;
      in_hand = solution;
      if (options.on_plan) options.on_plan(solution, now);
    };
    solver::Result result = solver::solve(task, unbounded, budget);
    if (result.status != solver::Status::solved ||
        (fits(result) && std::ranges::all_of(result.alternatives, fits)))
      return result;
  }
  solver::Result result = solver::solve(with_step_limit(task, most), options, budget);
  result.losses.report(ground::Loss::horizon);
  result.is_optimal = false;
  if (result.status == solver::Status::unsolvable) result.status = solver::Status::exhausted;
  if (result.status != solver::Status::solved && in_hand && options.aim != solver::Aim::optimal) {
    static_cast<solver::Solution&>(result) = *in_hand;
    result.status = solver::Status::solved;
  }
  return result;
}

}  // namespace skua::library
