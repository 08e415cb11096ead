#include "planner/lifted/trends.h"

#include <algorithm>
#include <cmath>

namespace skua::lifted {
namespace {

using pddl::Expression;
using pddl::Operation;

/// How far a value may lie above zero, and how far below. Only that one of them is 0 can be relied on.
struct Reach {
  double above = 0;
  double below = 0;

  void include(Reach other) { *this = {std::max(above, other.above), std::max(below, other.below)}; }
  Reach times(Reach other) const {
    return {std::max(above * other.above, below * other.below),
            std::max(above * other.below, below * other.above)};
  }
};

constexpr Reach kUnknownReach{1, 1};

Reach reach_of(double value) {
  return {std::max(0.0, value), std::max(0.0, -value)};
}

Reach reach_of(const Tables& tables, const Expression& expression) {
  if (expression.kind == Expression::Kind::number) return reach_of(expression.number);
  if (expression.kind == Expression::Kind::duration) return reach_of(1);
  Reach reach;
  if (expression.kind == Expression::Kind::fluent) {
    const RelationId relation = tables.task.relation_of(expression.fluent.symbol);
    if (!tables.task.relations[relation].is_static) return kUnknownReach;
    for (const AtomId row : tables.rows(relation)) reach.include(reach_of(tables.value(row)));
    return reach;
  }
  const bool is_product =
      expression.operation == Operation::multiply || expression.operation == Operation::divide;
  if (expression.kind != Expression::Kind::operation ||
      (!is_product && !pddl::is_associative(expression.operation)))
    return kUnknownReach;
  reach = reach_of(tables, expression.operands.front());
  for (const Expression& operand : std::span(expression.operands).subspan(1)) {
    Reach other = reach_of(tables, operand);
    if (expression.operation == Operation::divide)
      other = {other.above > 0 ? 1 / other.above : 0, other.below > 0 ? 1 / other.below : 0};
    is_product ? void(reach = reach.times(other)) : reach.include(other);
  }
  return reach;
}

/// Whether the result may grow, and whether it may fall, as this operand grows.
Reach slope_of(const Tables& tables, const Expression& expression, std::size_t operand) {
  switch (expression.operation) {
    case Operation::add:
    case Operation::min:
    case Operation::max:
      return reach_of(1);
    case Operation::subtract:
      return reach_of(operand == 0 ? 1 : -1);
    case Operation::negate:
      return reach_of(-1);
    case Operation::multiply:
    case Operation::divide:
      break;
    default:
      return kUnknownReach;
  }
  if (expression.operation == Operation::divide && operand > 0) return kUnknownReach;
  Reach slope = reach_of(1);
  for (std::size_t i = 0; i < expression.operands.size(); ++i) {
    if (i != operand) slope = slope.times(reach_of(tables, expression.operands[i]));
  }
  // A fluent must get a value even where it is multiplied by zero.
  return slope.above == 0 && slope.below == 0 ? kUnknownReach : slope;
}

}  // namespace

void for_each_lever(const Tables& tables, const Expression& expression, bool up,
                    const std::function<void(const Pattern&, bool)>& visit) {
  if (expression.kind == Expression::Kind::fluent) {
    const Pattern fluent = tables.task.pattern_of(expression.fluent);
    if (!tables.task.relations[fluent.relation].is_static) visit(fluent, up);
  }
  for (std::size_t i = 0; i < expression.operands.size(); ++i) {
    const Reach slope = slope_of(tables, expression, i);
    if (slope.above > 0) for_each_lever(tables, expression.operands[i], up, visit);
    if (slope.below > 0) for_each_lever(tables, expression.operands[i], !up, visit);
  }
}

double stride_of(const Tables& tables, const Update& update, bool up) {
  if (!pddl::is_additive(update.kind)) return HUGE_VAL;
  const Reach reach = reach_of(tables, update.value);
  return up == (update.kind == pddl::Update::increase) ? reach.above : reach.below;
}

}  // namespace skua::lifted
