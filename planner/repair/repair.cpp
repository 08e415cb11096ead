#include "planner/repair/repair.h"

#include "planner/model/model.h"
#include "planner/validate/validator.h"

namespace skua::repair {

Result repair(const pddl::Task& task, const pddl::Plan& old, const solver::Options& options,
              const Effort& effort, const Budget& budget) {
  model::Model model(task, options.time, options.horizon);
  solver::Solver solver(model, options, budget);
  const bool holds = solver.offer(old).valid;
  if (!holds && effort.may_replan) solver.advance(effort.most);
  Result result{solver.result(), holds ? Means::kept : Means::replanned};
  if (result.status == solver::Status::solved)
    result.changes = changes_between(old, result.plan, task.has_time());
  return result;
}

}  // namespace skua::repair
