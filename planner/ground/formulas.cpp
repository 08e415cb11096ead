#include "planner/ground/formulas.h"

#include <array>
#include <bit>
#include <set>
#include <span>

#include "support/hash.h"
#include "support/ranges.h"

namespace skua::ground {

Formulas::Formulas() {
  intern(Condition{.kind = Condition::Kind::all});
  intern(Condition{.kind = Condition::Kind::any});
}

ExpressionId Formulas::intern(const Expression& expression) {
  const auto key = [](const Expression& of) {
    return std::array<std::uint64_t, 3>{index(of.fluent) << 16 | index(of.kind) << 8 | index(of.operation),
                                        index(of.left) << 32 | index(of.right),
                                        std::bit_cast<std::uint64_t>(of.value)};
  };
  const auto wanted = key(expression);
  const std::uint64_t hash = RangeHash{}(wanted);
  if (const auto known =
          expression_table_.find(hash, [&](ExpressionId id) { return key(expressions_[id]) == wanted; })) {
    return *known;
  }
  const ExpressionId id = expressions_.add(expression);
  expression_table_.insert(hash, id);
  return id;
}

ConditionId Formulas::intern(Condition condition) {
  std::uint64_t hash = RangeHash{}(condition.children);
  hash = mix_hash(
      hash, index(condition.kind) << 16 | index(condition.comparison) << 8 | (condition.positive ? 1 : 0));
  hash = mix_hash(hash, index(condition.fact) << 32 | index(condition.term));
  hash = mix_hash(hash, std::bit_cast<std::uint64_t>(condition.bound));
  if (const auto known =
          condition_table_.find(hash, [&](ConditionId id) { return conditions_[id] == condition; })) {
    return *known;
  }
  const ConditionId id = conditions_.add(std::move(condition));
  condition_table_.insert(hash, id);
  return id;
}

ExpressionId Formulas::constant(double value) {
  return intern(Expression{.value = std::isfinite(value) ? value + 0.0 : pddl::kUndefined});
}

ExpressionId Formulas::fluent(FluentId fluent) {
  return intern(Expression{.kind = Expression::Kind::fluent, .fluent = fluent});
}

std::optional<double> Formulas::constant_value(ExpressionId id) const {
  const Expression& expression = expressions_[id];
  return expression.kind == Expression::Kind::constant ? std::optional(expression.value) : std::nullopt;
}

std::optional<ExpressionId> Formulas::shortcut(Operation operation, ExpressionId left, ExpressionId right) {
  const std::optional<double> a = constant_value(left);
  const std::optional<double> b = constant_value(right);
  if (a && b) return constant(pddl::apply(operation, *a, *b));
  if (std::isnan(a.value_or(0)) || std::isnan(b.value_or(0))) return constant(pddl::kUndefined);
  if (operation == Operation::divide && b == 0.0) return constant(pddl::kUndefined);
  if ((operation == Operation::add && a == 0.0) || (operation == Operation::multiply && a == 1.0))
    return right;
  if ((operation == Operation::add || operation == Operation::subtract) && b == 0.0) return left;
  const bool scales =
      operation == Operation::multiply || operation == Operation::divide || operation == Operation::power;
  if (scales && b == 1.0) return left;
  // Products keep a flow polynomial, and are faster.
  constexpr double kLargestExpandedPower = 12;
  // Nested odd powers would make a tree of exponential size.
  constexpr std::size_t kLargestRepeatedBase = 32;
  if (operation == Operation::power && b && *b >= 2 && *b <= kLargestExpandedPower && *b == std::floor(*b) &&
      (*b == 2 || parts_of(left).size() <= kLargestRepeatedBase)) {
    const ExpressionId half = apply(Operation::power, left, constant(std::floor(*b / 2)));
    const ExpressionId square = apply(Operation::multiply, half, half);
    return std::fmod(*b, 2) == 0 ? square : apply(Operation::multiply, square, left);
  }
  return std::nullopt;
}

ExpressionId Formulas::apply(Operation operation, ExpressionId left, ExpressionId right) {
  if (pddl::is_unary(operation)) right = left;
  if (const std::optional<ExpressionId> simpler = shortcut(operation, left, right)) return *simpler;
  if (pddl::is_associative(operation) && right < left) std::swap(left, right);
  return intern(
      Expression{.kind = Expression::Kind::operation, .operation = operation, .left = left, .right = right});
}

ConditionId Formulas::literal(FactId fact, bool positive) {
  return intern(Condition{.kind = Condition::Kind::literal, .positive = positive, .fact = fact});
}

Formulas::Shifted Formulas::peel(ExpressionId id) const {
  const Expression& expression = expressions_[id];
  if (expression.kind == Expression::Kind::constant) return {std::nullopt, false, expression.value};
  const auto negate = [](const Shifted& part) { return Shifted{part.term, !part.negated, -part.offset}; };
  if (expression.kind == Expression::Kind::fluent) return {id};
  if (expression.operation == Operation::negate) return negate(peel(expression.left));
  const bool is_sum = expression.operation == Operation::add || expression.operation == Operation::subtract;
  if (!is_sum || (!constant_value(expression.left) && !constant_value(expression.right))) return {id};
  const Shifted left = peel(expression.left);
  const Shifted right =
      expression.operation == Operation::add ? peel(expression.right) : negate(peel(expression.right));
  const Shifted& varying = left.term ? left : right;
  return {varying.term, varying.negated, left.offset + right.offset};
}

ConditionId Formulas::compare(Comparison comparison, ExpressionId left, ExpressionId right,
                              pddl::Tolerance tolerance) {
  const Shifted a = peel(left);
  const Shifted b = peel(right);
  const double bound = b.offset - a.offset;
  if (!std::isfinite(bound)) return kFalse;
  const auto make = [&](ExpressionId term, bool negated) {
    return intern(Condition{.kind = Condition::Kind::comparison,
                            .comparison = negated ? pddl::mirrored(comparison) : comparison,
                            .term = term,
                            .bound = (negated ? -bound : bound) + 0.0,
                            .tolerance = tolerance.at(bound)});
  };
  if (a.term && b.term) {
    if (a.negated != b.negated) return make(apply(Operation::add, *a.term, *b.term), a.negated);
    const bool swapped = *b.term < *a.term;
    return make(apply(Operation::subtract, std::min(*a.term, *b.term), std::max(*a.term, *b.term)),
                a.negated != swapped);
  }
  if (a.term) return make(*a.term, a.negated);
  if (b.term) return make(*b.term, !b.negated);
  return pddl::satisfies(comparison, -bound, tolerance.between(a.offset, b.offset)) ? kTrue : kFalse;
}

ConditionId Formulas::defined(ExpressionId term, bool positive) {
  if (const std::optional<double> value = constant_value(term))
    return std::isnan(*value) == positive ? kFalse : kTrue;
  return intern(Condition{.kind = Condition::Kind::defined, .positive = positive, .term = term});
}

ConditionId Formulas::junction(Condition::Kind kind, const std::vector<ConditionId>& parts) {
  if (parts.size() == 1) return parts.front();
  const ConditionId decisive = kind == Condition::Kind::all ? kFalse : kTrue;
  std::vector<ConditionId> children;
  constexpr std::size_t kRoomForNested = 4;
  children.reserve(parts.size() + kRoomForNested);
  for (const ConditionId part : parts) {
    if (part == decisive) return decisive;
    if (conditions_[part].kind == kind) {
      append(children, conditions_[part].children);
    } else {
      children.push_back(part);
    }
  }
  sort_unique(children);
  if (children.size() == 1) return children.front();

  std::vector<FactId> facts;
  const bool has_negation =
      std::ranges::any_of(children, [&](ConditionId child) { return !conditions_[child].positive; });
  for (const ConditionId child : std::span(children).first(has_negation ? children.size() : 0)) {
    if (conditions_[child].kind == Condition::Kind::literal) facts.push_back(conditions_[child].fact);
  }
  std::ranges::sort(facts);
  if (std::ranges::adjacent_find(facts) != facts.end()) return decisive;  // A fact and its negation.
  return intern(Condition{.kind = kind, .children = std::move(children)});
}

std::vector<ConditionId> Formulas::conjuncts(ConditionId id) const {
  return conditions_[id].kind == Condition::Kind::all ? conditions_[id].children : std::vector{id};
}

std::vector<ExpressionId> Formulas::parts_of(ExpressionId root) const {
  if (expressions_[root].kind != Expression::Kind::operation) return {root};
  std::set<ExpressionId, std::greater<>> parts{root};
  // Parts have lower ids, so a walk downwards meets each one after all that use it.
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    const Expression& expression = expressions_[*part];
    if (expression.kind == Expression::Kind::operation) parts.insert({expression.left, expression.right});
  }
  return {parts.rbegin(), parts.rend()};
}

std::vector<FluentId> Formulas::fluents_in(ExpressionId root) const {
  std::vector<FluentId> fluents;
  for (const ExpressionId part : parts_of(root)) {
    if (expressions_[part].kind == Expression::Kind::fluent) fluents.push_back(expressions_[part].fluent);
  }
  return fluents;
}

}  // namespace skua::ground
