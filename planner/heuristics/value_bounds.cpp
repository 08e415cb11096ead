#include "planner/heuristics/value_bounds.h"

#include "planner/heuristics/linear.h"

namespace skua::heuristics {

using pddl::Interval;

ValueBounds::ValueBounds(const ground::Task& task) : task_(task) {
  for (const ground::Fluent& fluent : task.fluents) fluents_.add(Interval::of(fluent.initially));
  if (task.clock) fluents_[*task.clock] = {0, Interval::kInfinity};
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    ground::Task::for_each_operator(task, [&](const ground::Operator& op) {
      for (const ground::Effect& effect : op.effects) {
        for (const ground::NumericEffect& update : effect.updates)
          has_grown |= apply(update, {op.precondition, effect.condition});
      }
    });
    for (const ground::Process& process : task.processes) {
      for (const ground::NumericEffect& update : as_increases(process.rates))
        has_grown |= apply(update, {process.condition});
    }
  }
}

bool ValueBounds::apply(const ground::NumericEffect& update,
                        std::initializer_list<ground::ConditionId> conditions) {
  const Interval before = fluents_[update.target];
  const Interval value = of(update.value, conditions);
  Interval after = value;
  if (pddl::is_additive(update.update)) {
    // However small a change is, enough of them add up to any amount.
    const Interval change = update.update == pddl::Update::increase ? value : -value;
    after = before +
            Interval{change.low < 0 ? -Interval::kInfinity : 0, change.high > 0 ? Interval::kInfinity : 0};
  } else if (update.update != pddl::Update::assign) {
    after = before.low >= 0 && value.low >= 0 ? Interval{0, Interval::kInfinity} : Interval::everything();
  } else if (!task_.formulas.constant_value(update.value) && !before.empty()) {
    // A bound that might creep outwards for ever goes straight to 0 or to infinity.
    if (after.low < before.low) after.low = after.low >= 0 ? 0 : -Interval::kInfinity;
    if (after.high > before.high) after.high = after.high <= 0 ? 0 : Interval::kInfinity;
  }
  fluents_[update.target] = before.hull(after);
  return fluents_[update.target] != before;
}

Interval ValueBounds::of(ground::ExpressionId expression,
                         std::initializer_list<ground::ConditionId> conditions) const {
  if (const std::optional<double> value = task_.formulas.constant_value(expression))
    return Interval::of(*value);
  Comparisons known;
  for (const ground::ConditionId condition : conditions) {
    for (const ground::ConditionId part : task_.formulas.conjuncts(condition)) {
      if (task_.formulas[part].kind == ground::Condition::Kind::comparison)
        known.push_back(&task_.formulas[part]);
    }
  }
  return evaluate(expression, known);
}

Interval ValueBounds::evaluate(ground::ExpressionId id, const Comparisons& known) const {
  using Kind = ground::Expression::Kind;
  const ground::Expression& expression = task_.formulas[id];
  if (expression.kind == Kind::constant) return Interval::of(expression.value);
  Interval values =
      expression.kind == Kind::fluent ? fluents_[expression.fluent] : evaluate(expression.left, known);
  if (expression.kind == Kind::operation) {
    const bool is_twice = expression.right == expression.left;
    values = is_twice && expression.operation == pddl::Operation::multiply
                 ? square(values)
                 : pddl::apply(expression.operation, values,
                               is_twice ? values : evaluate(expression.right, known));
  }
  const auto is_difference = [](const ground::Expression& term) {
    return term.kind == Kind::operation && term.operation == pddl::Operation::subtract;
  };
  for (const ground::Condition* test : known) {
    const Interval allowed{test->comparison >= pddl::Comparison::equal ? test->bound : -Interval::kInfinity,
                           test->comparison <= pddl::Comparison::equal ? test->bound : Interval::kInfinity};
    const ground::Expression& term = task_.formulas[test->term];
    const bool is_mirrored = is_difference(term) && is_difference(expression) &&
                             term.left == expression.right && term.right == expression.left;
    if (test->term != id && !is_mirrored) continue;
    // A test may pass by its tolerance alone, so bounds that rule it out say nothing.
    const Interval narrowed = values.intersection(is_mirrored ? -allowed : allowed);
    if (!narrowed.empty()) values = narrowed;
  }
  return values;
}

}  // namespace skua::heuristics
