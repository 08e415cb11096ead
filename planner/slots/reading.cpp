#include "planner/slots/reading.h"

#include "support/ranges.h"

namespace skua::slots {

std::optional<double> ratio_of(const Sum& sum, const Sum& of) {
  const double ratio = sum.factor_of(of.terms.front().column) / of.terms.front().factor;
  const Sum rest = sum - ratio * of;
  return rest.is_constant() && std::abs(rest.constant) <= 1e-12 * std::abs(sum.constant)
             ? std::optional(ratio)
             : std::nullopt;
}

std::optional<Sum> Reader::read(ExpressionId id) {
  using ground::Expression;
  using pddl::Operation;
  const auto number = [](double value) {
    return std::isfinite(value) ? std::optional(Sum(value)) : std::nullopt;
  };
  const Expression& part = formulas_[id];
  if (part.kind == Expression::Kind::constant) return number(part.value);
  if (part.kind == Expression::Kind::fluent) return value_of(ground::variable_of(part.fluent));
  const std::optional<Sum> left = read(part.left);
  const std::optional<Sum> right = part.right == part.left ? left : read(part.right);
  if (!left || !right) return std::nullopt;
  if (left->is_constant() && right->is_constant())
    return number(pddl::apply(part.operation, left->constant, right->constant));
  if (part.operation == Operation::add) return *left + *right;
  if (part.operation == Operation::subtract) return *left - *right;
  if (part.operation == Operation::negate) return -1 * *left;
  if (part.operation == Operation::multiply && left->is_constant()) return left->constant * *right;
  if (part.operation == Operation::multiply && right->is_constant()) return right->constant * *left;
  if (part.operation == Operation::divide && right->is_constant() && right->constant != 0)
    return 1 / right->constant * *left;
  return read_non_linear(part.operation, *left, *right);
}

Residue Reader::read(ConditionId id) {
  return read(std::span(&id, 1));
}

Residue Reader::read(std::span<const ConditionId> conjuncts) {
  Residue residue;
  for (const ConditionId id : conjuncts) add(id, residue);
  return residue;
}

void Reader::add_comparison(const ground::Condition& comparison, Residue& residue) {
  using pddl::Comparison;
  std::optional<Sum> difference = read(comparison.term);
  if (!difference) {
    residue.is_whole = false;
    return;
  }
  difference->constant -= comparison.bound;
  const Comparison kind = comparison.comparison;
  if (difference->is_constant()) {
    residue.is_false |= !pddl::satisfies(kind, difference->constant, comparison.tolerance);
    return;
  }
  const bool is_strict = pddl::closure(kind) != kind;
  if (kind >= Comparison::equal) residue.tests.push_back({*difference, comparison.tolerance, is_strict});
  if (kind <= Comparison::equal) residue.tests.push_back({-1 * *difference, comparison.tolerance, is_strict});
}

Residue Reader::read_any(const ground::Condition& any) {
  std::vector<Residue> cases;
  for (const ConditionId child : any.children) {
    Residue each = read(child);
    if (each.is_true()) return each;
    if (!each.is_false) cases.push_back(std::move(each));
  }
  if (cases.empty()) return {.is_false = true};
  return cases.size() == 1 ? cases.front() : read_either(cases);
}

void Reader::add(ConditionId id, Residue& residue) {
  using Kind = ground::Condition::Kind;
  const ground::Condition& condition = formulas_[id];
  if (residue.is_false) return;
  switch (condition.kind) {
    case Kind::all:
      for (const ConditionId child : condition.children) add(child, residue);
      return;
    case Kind::any: {
      const Residue any = read_any(condition);
      residue.is_false |= any.is_false;
      residue.is_whole &= any.is_whole;
      return append(residue.tests, any.tests);
    }
    case Kind::literal: {
      const Sum truth = value_of(ground::variable_of(condition.fact)).value_or(Sum());
      Sum excess = condition.positive ? truth - Sum(1) : -1 * truth;
      if (!excess.is_constant())
        return residue.tests.push_back({.excess = std::move(excess),
                                        .is_two_valued = is_two_valued(ground::variable_of(condition.fact))});
      residue.is_false |= excess.constant < -0.5;
      return;
    }
    case Kind::comparison:
      return add_comparison(condition, residue);
    case Kind::defined: {
      const std::optional<Sum> value = read(condition.term);
      const bool is_defined = value && (value->is_constant() || columns_have_values());
      residue.is_whole &= is_defined;
      residue.is_false |= is_defined && !condition.positive;
    }
  }
}

}  // namespace skua::slots
