#include "planner/ground/regression.h"

#include <algorithm>
#include <array>

namespace skua::ground {

ExpressionId Regression::updated(ExpressionId old_value, const NumericEffect& update) {
  if (update.update == Update::assign) return update.value;
  constexpr std::array kOperations = {Operation::add, Operation::subtract, Operation::multiply,
                                      Operation::divide};
  return formulas_.apply(kOperations.at(index(update.update) - index(Update::increase)), old_value,
                         update.value);
}

ExpressionId Regression::of(ExpressionId id) {
  const Expression expression = formulas_[id];
  if (effect_.updates.empty() || expression.kind == Expression::Kind::constant) return id;
  if (expression.kind == Expression::Kind::fluent) {
    for (const NumericEffect& update : effect_.updates) {
      if (update.target == expression.fluent) id = updated(id, update);
    }
    return id;
  }
  const ExpressionId left = of(expression.left);
  const ExpressionId right = expression.right == expression.left ? left : of(expression.right);
  return left == expression.left && right == expression.right
             ? id
             : formulas_.apply(expression.operation, left, right);
}

ConditionId Regression::of(ConditionId id) {
  if (id == kTrue || id == kFalse) return id;
  if (const Condition& literal = formulas_[id]; literal.kind == Condition::Kind::literal) {
    const bool is_added = std::ranges::count(effect_.adds, literal.fact) > 0;
    if (!is_added && std::ranges::count(effect_.removes, literal.fact) == 0) return id;
    return is_added == literal.positive ? kTrue : kFalse;
  }
  // New formulas may move the old ones in memory, so this is a copy.
  Condition condition = formulas_[id];
  if (condition.kind == Condition::Kind::defined)
    return formulas_.defined(of(condition.term), condition.positive);
  if (condition.kind == Condition::Kind::comparison) {
    const ExpressionId term = of(condition.term);
    return term == condition.term
               ? id
               : formulas_.compare(condition.comparison, term, formulas_.constant(condition.bound),
                                   {condition.tolerance});
  }
  bool has_changed = false;
  for (ConditionId& child : condition.children) {
    const ConditionId before = of(child);
    has_changed |= std::exchange(child, before) != before;
  }
  if (!has_changed) return id;
  return condition.kind == Condition::Kind::all ? formulas_.all(condition.children)
                                                : formulas_.any(condition.children);
}

void Regression::rewrite(std::vector<Effect>& effects) {
  for (Effect& effect : effects) {
    effect.condition = of(effect.condition);
    for (NumericEffect& update : effect.updates) update.value = of(update.value);
  }
}

}  // namespace skua::ground
