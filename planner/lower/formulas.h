#pragma once

// Ways to make lifted formulas, for the passes. Whatever a pass adds to a task has a space in its name, which
// no name in a file can have.

#include <string>
#include <string_view>

#include "planner/pddl/rewriting.h"

namespace skua::lower {

using pddl::Condition;
using pddl::Effect;
using pddl::Expression;

inline bool is_added(std::string_view name) {
  return name.find(' ') != std::string_view::npos;
}

inline Condition all_of(std::vector<Condition> parts) {
  return {.children = std::move(parts)};
}
inline Condition any_of(std::vector<Condition> parts) {
  return {.kind = Condition::Kind::disjunction, .children = std::move(parts)};
}
inline Condition for_all(pddl::Variables variables, Condition body) {
  return {.kind = Condition::Kind::forall, .children = {std::move(body)}, .variables = std::move(variables)};
}
inline Condition for_some(pddl::Variables variables, Condition body) {
  return {.kind = Condition::Kind::exists, .children = {std::move(body)}, .variables = std::move(variables)};
}
inline Condition compared(Expression left, pddl::Comparison comparison, double right) {
  return {.kind = Condition::Kind::comparison,
          .comparison = comparison,
          .sides = {std::move(left), {.number = right}}};
}
/// Holds exactly when the condition does not. A negation is weaker, since it too fails on a missing value.
Condition fails(const Condition& condition);

inline Expression value_of(pddl::Fluent fluent) {
  return {.kind = Expression::Kind::fluent, .fluent = std::move(fluent)};
}
inline Expression difference(Expression left, Expression right) {
  return {.kind = Expression::Kind::operation,
          .operation = pddl::Operation::subtract,
          .operands = {std::move(left), std::move(right)}};
}

inline Effect adding(pddl::Atom atom) {
  return {.kind = Effect::Kind::add, .atom = std::move(atom)};
}
inline Effect removing(pddl::Atom atom) {
  return {.kind = Effect::Kind::remove, .atom = std::move(atom)};
}
inline Effect assigning(pddl::Fluent target, Expression value) {
  return {.kind = Effect::Kind::update, .target = std::move(target), .value = std::move(value)};
}
inline Effect counting(pddl::Fluent target) {
  return {.kind = Effect::Kind::update,
          .update = pddl::Update::increase,
          .target = std::move(target),
          .value = {.number = 1}};
}
inline Effect together(std::vector<Effect> parts) {
  return {.children = std::move(parts)};
}
inline Effect when(Condition condition, Effect effect) {
  return {.kind = Effect::Kind::when, .children = {std::move(effect)}, .condition = std::move(condition)};
}
inline Effect for_all(pddl::Variables variables, Effect body) {
  if (variables.empty()) return body;
  return {.kind = Effect::Kind::forall, .children = {std::move(body)}, .variables = std::move(variables)};
}

/// Makes `whole` a conjunction that ends in `part`.
template <class Node>
void conjoin(Node& whole, Node part) {
  if (whole.kind != Node::Kind::conjunction) whole = Node{.children = {whole}};
  whole.children.push_back(std::move(part));
}

inline pddl::Term variable_at(std::size_t place) {
  return {pddl::Term::Kind::variable, static_cast<std::uint32_t>(place)};
}
pddl::Variables joined(pddl::Variables outer, const pddl::Variables& inner);

/// A new predicate or function, applied to the variables, which must be the first in scope.
pddl::Atom new_flag(pddl::Task& task, std::string_view role, const pddl::Variables& variables = {});
pddl::Fluent new_number(pddl::Task& task, std::string_view role, const pddl::Variables& variables = {});

/// Gives the action one more parameter, which its plans leave out.
template <class Action>
pddl::Term add_hidden_parameter(Action& action, pddl::TypedName variable) {
  pddl::shift_variables(action, action.parameters.size(), 1);
  action.parameters.push_back(std::move(variable));
  ++action.hidden_parameters;
  return variable_at(action.parameters.size() - 1);
}

}  // namespace skua::lower
