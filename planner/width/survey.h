#pragma once

#include "planner/optimal/mutexes.h"
#include "planner/width/relaxation.h"

namespace skua::width {

/// What is learnt of a task before it is searched. It never changes, so searches share it.
struct Survey {
  /// With `work_on_mutexes`, h^2 finds dead ends and actions that are in no plan. The task must then have no
  /// events and no processes.
  Survey(const dynamics::CompiledTask& task, Work work_on_mutexes, const Budget& budget);

  /// About what h^2 would take. 0 if the task does not suit it.
  static Work work_for_mutexes(const ground::Task& task);

  bool is_useless(ActionId action) const { return !useless.empty() && useless[action]; }

  Work work = 0;
  optimal::Mutexes mutexes;
  IdVector<ActionId, bool> useless;
  Graph graph;
  /// The facts that every relaxed plan needs, and that do not hold at the start.
  FactSet landmarks;
  /// The conjuncts of the goal.
  FactSet true_goals;
  FactSet false_goals;
  std::vector<ground::ConditionId> other_goals;
};

}  // namespace skua::width
