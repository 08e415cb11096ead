#include "planner/dynamics/machine.h"

#include <algorithm>

namespace skua::dynamics {

using ground::Condition;

void Machine::interpret(Program program) {
  instructions_run_ += program.count;
  for (const Instruction& step : program.in(code_->instructions)) run(step);
}

bool Machine::more_facts_allow(const Guard& guard) const {
  return std::ranges::all_of(guard.more_facts.in(code_->fact_tests),
                             [&](const FactTest& test) { return passes(test); });
}

bool Machine::holds(ConditionId id) {
  return evaluate_condition(code_->formulas(), id, [&](ConditionId leaf_id, const Condition& leaf) {
    return leaf.kind == Condition::Kind::literal ? holds(leaf.fact) == leaf.positive
                                                 : holds(code_->range_of(leaf_id)) == leaf.positive;
  });
}

bool Machine::closure_holds(ConditionId id) {
  return evaluate_condition(code_->formulas(), id, [&](ConditionId leaf_id, const Condition& leaf) {
    if (leaf.kind != Condition::Kind::comparison) return holds(leaf_id);
    return pddl::satisfies(pddl::closure(leaf.comparison),
                           evaluate(code_->range_of(leaf_id).term) - leaf.bound, leaf.tolerance);
  });
}

bool Machine::rest_holds(const Guard& guard) {
  if (!more_facts_allow(guard)) return false;
  for (const Range& range : guard.ranges.in(code_->ranges).subspan(guard.has_bound ? 1 : 0)) {
    if (!holds(range)) return false;
  }
  return std::ranges::all_of(guard.disjunctions.in(code_->disjunctions),
                             [&](ConditionId id) { return holds(id); });
}

}  // namespace skua::dynamics
