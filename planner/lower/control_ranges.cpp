#include "planner/lower/control_ranges.h"

namespace skua::lower {

using pddl::Interval;
using pddl::Operation;

Interval ControlRanges::values_of(const pddl::Expression& expression) const {
  using Kind = pddl::Expression::Kind;
  if (expression.kind == Kind::number) return Interval::of(expression.number);
  if (expression.kind == Kind::fluent) return of_function_(expression.fluent.symbol);
  if (expression.kind == Kind::control) return controls[index(expression.control)];
  if (expression.kind == Kind::duration) return duration_;
  if (expression.kind != Kind::operation) return Interval::everything();
  Interval values = values_of(expression.operands.front());
  if (pddl::is_unary(expression.operation)) return apply(expression.operation, values, values);
  for (std::size_t i = 1; i < expression.operands.size(); ++i)
    values = apply(expression.operation, values, values_of(expression.operands[i]));
  return values;
}

Interval ControlRanges::wanted_of_operand(const pddl::Expression& whole, std::size_t place,
                                          Interval wanted) const {
  const auto quotient = [](Interval product, Interval factor) {
    return product.contains(0) && factor.contains(0) ? Interval::everything() : product / factor;
  };
  const bool is_sum = whole.operation == Operation::add || whole.operation == Operation::subtract;
  Interval rest = Interval::of(is_sum ? 0 : 1);
  for (std::size_t i = 0; i < whole.operands.size(); ++i) {
    if (i != place)
      rest = apply(is_sum ? Operation::add : Operation::multiply, rest, values_of(whole.operands[i]));
  }
  switch (whole.operation) {
    case Operation::add:
      return wanted - rest;
    case Operation::subtract:
      return place == 0 ? wanted + rest : rest - wanted;
    case Operation::multiply:
      return quotient(wanted, rest);
    case Operation::divide:
      return place == 0 ? wanted * rest : quotient(rest, wanted);
    case Operation::negate:
      return -wanted;
    case Operation::abs:
      return {-wanted.high, wanted.high};
    default:
      return Interval::everything();
  }
}

void ControlRanges::narrow(const pddl::Expression& expression, Interval wanted) {
  using Kind = pddl::Expression::Kind;
  for (std::size_t i = 0; i < expression.operands.size(); ++i)
    narrow(expression.operands[i], wanted_of_operand(expression, i, wanted));
  if (expression.kind != Kind::control && expression.kind != Kind::duration) return;
  Interval& range = expression.kind == Kind::control ? controls[index(expression.control)] : duration_;
  const Interval left = range.intersection(wanted);
  if (!left.empty() && left.low < Interval::kInfinity && left.high > -Interval::kInfinity) range = left;
}

void ControlRanges::narrow(const pddl::Condition& condition, bool positive) {
  using Kind = pddl::Condition::Kind;
  using pddl::Comparison;
  if (condition.kind == Kind::negation) return narrow(condition.children.front(), !positive);
  if (condition.kind == (positive ? Kind::conjunction : Kind::disjunction) ||
      condition.kind == Kind::lookup || condition.kind == (positive ? Kind::forall : Kind::exists)) {
    for (const pddl::Condition& child : condition.children) narrow(child, positive);
  }
  if (condition.kind != Kind::comparison || (!positive && condition.comparison == Comparison::equal)) return;
  Interval excess = Interval::of(0);
  if (condition.comparison != Comparison::equal) excess.high = Interval::kInfinity;
  if ((condition.comparison < Comparison::equal) == positive) excess = -excess;
  narrow(condition.sides[0], values_of(condition.sides[1]) + excess);
  narrow(condition.sides[1], values_of(condition.sides[0]) - excess);
}

}  // namespace skua::lower
