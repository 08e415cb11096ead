#include "planner/dynamics/machine.h"

#include <algorithm>

namespace skua::dynamics {

using ground::Condition;

bool Machine::holds(ConditionId id) {
  return evaluate_condition(code_->formulas(), id, [&](ConditionId leaf_id, const Condition& leaf) {
    return leaf.kind == Condition::Kind::literal ? holds(leaf.fact) == leaf.positive
                                                 : holds(code_->range_of(leaf_id));
  });
}

bool Machine::closure_holds(ConditionId id) {
  return evaluate_condition(code_->formulas(), id, [&](ConditionId leaf_id, const Condition& leaf) {
    if (leaf.kind != Condition::Kind::comparison) return holds(leaf_id);
    return pddl::satisfies(pddl::closure(leaf.comparison),
                           evaluate(code_->range_of(leaf_id).term) - leaf.bound);
  });
}

bool Machine::disjunctions_hold(const Guard& guard) {
  return std::ranges::all_of(guard.disjunctions.in(code_->disjunctions),
                             [&](ConditionId id) { return holds(id); });
}

}  // namespace skua::dynamics
