#pragma once

#include <map>

#include "planner/ground/task.h"
#include "support/budget.h"

namespace skua::heuristics {

/// What must hold when an action is taken in a plan, although its precondition does not say so.
class Implications {
 public:
  /// The conditions that it makes go into `formulas`, which must hold those of the task.
  Implications(const ground::Task& task, ground::Formulas& formulas, const Budget& budget);

  /// The precondition, with what is implied.
  ground::ConditionId strengthened(const ground::Operator& action);

  /// The increases of one unit of time, under each condition of a process.
  std::map<ground::ConditionId, std::vector<ground::NumericEffect>> flows;

 private:
  void merge_processes();
  bool is_fatal(const ground::Operator& event, const IdVector<ground::FactId, bool>& removable);
  void find_limits();
  void find_undoers();
  /// The literals that it may make false, in order.
  std::vector<ground::ConditionId> undone_by(const ground::Operator& op);
  std::vector<ground::ConditionId> literals_held_at(const ground::Operator& end);
  double constant_rate(ground::ExpressionId term, const std::vector<ground::NumericEffect>& flow);
  void add_reserves(const ground::Condition& timer, const std::vector<ground::ConditionId>& limits,
                    std::vector<ground::ConditionId>& parts);

  const ground::Task& task_;
  ground::Formulas& formulas_;
  BudgetPoller poller_;
  IdVector<ground::FluentId, std::vector<const std::vector<ground::NumericEffect>*>> flows_of_;
  std::vector<ground::ConditionId> limits_;
  std::vector<ground::ConditionId> undone_by_timed_;
  std::map<ground::ConditionId, int> ends_undoing_;
  std::map<ground::ConditionId, int> ends_needing_;  ///< As a part of the invariant.
};

}  // namespace skua::heuristics
