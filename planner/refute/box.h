#pragma once

#include "planner/refute/effort.h"
#include "planner/refute/task.h"

namespace skua::refute {

/// What may hold in some state of a valid plan.
struct Reach {
  IdVector<Literal, bool> literals;
  IdVector<FluentId, Interval> values;
  /// Once the events of an instant have fired, any other value would spoil the goal.
  IdVector<FluentId, Interval> limits;
};

/// The states that are left of a reach under some conditions, as an interval for each fluent.
class Box {
 public:
  enum class States : bool { all, settled };

  Box(const Task& task, const Reach& reach, States states, Effort& effort)
      : task_(&task), reach_(&reach), states_(states), effort_(&effort) {}

  Interval operator[](FluentId fluent) const;
  Interval value_of(ExpressionId id) const;
  /// False if no state is left.
  bool narrow(ConditionId id);
  bool narrow(FluentId fluent, Interval values);
  bool allows(ConditionId id) const { return Box(*this).narrow(id); }
  /// For a later instant of the same step: only its duration and its control values stay narrow.
  /// If the step may take no time, that instant may come before the events.
  void forget_state();

 private:
  bool narrow(ExpressionId id, Interval allowed);
  bool narrow_to_any(const std::vector<ConditionId>& choices);

  const Task* task_;
  const Reach* reach_;
  States states_;
  Effort* effort_;
  std::vector<std::pair<FluentId, Interval>> narrowed_;
};

/// The values of an expression, from those that `values_of` gives for each fluent.
template <class ValuesOf>
Interval enclose(const ground::Formulas& formulas, ExpressionId id, const ValuesOf& values_of) {
  const ground::Expression& term = formulas[id];
  if (term.kind == ground::Expression::Kind::constant) return Interval::of(term.value);
  if (term.kind == ground::Expression::Kind::fluent) return values_of(term.fluent);
  const Interval left = enclose(formulas, term.left, values_of);
  if (term.left != term.right) return apply(term.operation, left, enclose(formulas, term.right, values_of));
  return term.operation == pddl::Operation::multiply ? square(left) : apply(term.operation, left, left);
}

}  // namespace skua::refute
