#pragma once

// How tables stand in a lifted model. The reader rewrites each use into constructs that the other parts know
// anyway, and leaves marks by which texts and messages can show the use as it was written.
//
//   A use that has only been read   A fluent with the table's objects, and the number as its one operand
//   Steps over a clock              A helper function, which timed effects set at the breakpoints
//   Other steps in a comparison     A disjunction of the cases, which keeps the comparison in its `sides`
//   Other steps in an effect        A conjunction of the cases, which keeps the amount in its `value`
//   Anything else                   Arithmetic, whose top operation keeps the table in its `fluent`

#include <cstddef>
#include <string_view>

#include "planner/pddl/model.h"

namespace skua::pddl {

/// Its last parameter is a number, and so has none of the domain's types.
inline bool is_table(const Signature& function) {
  return !function.is_inferred && !function.parameters.empty() && function.parameters.back().types.empty();
}

/// Helpers have names such as `price (clock)`, which no file can give.
inline bool is_table_helper(std::string_view function) {
  return function.find(" (") != std::string_view::npos;
}

/// A breakpoint is a crossing and no action, so it interferes with nothing and comes first in its instant.
inline bool is_breakpoint(const Task& task, const TimedEffect& timed) {
  return timed.effect.kind == Effect::Kind::update &&
         is_table_helper(task.domain.functions[timed.effect.target.symbol].name);
}

inline bool is_split_by_table(const Condition& condition) {
  return condition.kind == Condition::Kind::disjunction && !condition.sides.empty();
}

inline bool is_split_by_table(const Effect& effect) {
  return effect.kind == Effect::Kind::conjunction && effect.value.kind != Expression::Kind::number;
}

/// The one effect that was split.
inline Effect before_split(const Effect& cases) {
  const Effect* first = &cases;
  while (!first->children.empty()) first = &first->children.front();
  Effect whole = *first;
  whole.value = cases.value;
  return whole;
}

/// The `number` of such an operation says how far down the last operands the table's argument is.
inline bool computes_table(const Expression& expression) {
  return expression.kind == Expression::Kind::operation && expression.number > 0;
}

template <class Node>
const Node& table_argument(const Node& operation, double depth) {
  const Node* node = &operation;
  for (auto left = static_cast<std::size_t>(depth); left > 0; --left) node = &node->operands.back();
  return *node;
}

}  // namespace skua::pddl
