#pragma once

// Walks over the parts of a lifted model.

#include <vector>

#include "planner/pddl/model.h"

namespace skua::pddl {

template <class Visit>
void for_each_part(const Expression& expression, const Visit& visit) {
  visit(expression);
  for (const Expression& operand : expression.operands) for_each_part(operand, visit);
}

template <class Node, class Visit>
  requires std::is_same_v<Node, Condition> || std::is_same_v<Node, Effect>
void for_each_part(const Node& node, const Visit& visit) {
  visit(node);
  for (const Node& child : node.children) for_each_part(child, visit);
}

/// Every subexpression of every comparison.
template <class Visit>
void for_each_expression(const Condition& condition, const Visit& visit) {
  for_each_part(condition, [&](const Condition& part) {
    for (const Expression& side : part.sides) for_each_part(side, visit);
  });
}

template <class Visit>
void for_each_expression(const Effect& effect, const Visit& visit) {
  for_each_part(effect, [&](const Effect& part) {
    for_each_expression(part.condition, visit);
    for_each_part(part.value, visit);
  });
}

/// The value of an expression; `value_of` gives that of each leaf other than a number.
template <class ValueOf>
double evaluate(const Expression& expression, const ValueOf& value_of) {
  if (expression.kind == Expression::Kind::number) return expression.number;
  if (expression.kind != Expression::Kind::operation) return value_of(expression);
  double value = evaluate(expression.operands.front(), value_of);
  if (is_unary(expression.operation)) return apply(expression.operation, value, 0);
  for (std::size_t i = 1; i < expression.operands.size(); ++i) {
    value = apply(expression.operation, value, evaluate(expression.operands[i], value_of));
  }
  return value;
}

/// The parts of nested conjunctions, which must all hold.
inline void collect_conjuncts(const Condition& condition, std::vector<const Condition*>& conjuncts) {
  if (condition.kind != Condition::Kind::conjunction) return conjuncts.push_back(&condition);
  for (const Condition& child : condition.children) collect_conjuncts(child, conjuncts);
}

inline std::vector<const Condition*> conjuncts_of(const Condition& condition) {
  std::vector<const Condition*> conjuncts;
  collect_conjuncts(condition, conjuncts);
  return conjuncts;
}

/// Every simple or compound effect of every operator and timed effect.
template <class Visit>
void for_each_effect(const Task& task, const Visit& visit) {
  for (const auto* operators : {&task.domain.actions, &task.domain.events, &task.domain.processes}) {
    for (const Operator& op : *operators) for_each_part(op.effect, visit);
  }
  for (const DurativeAction& action : task.domain.durative_actions) {
    for (const Effect* effect : {&action.start_effect, &action.continuous_effect, &action.end_effect}) {
      for_each_part(*effect, visit);
    }
  }
  for (const TimedEffect& timed : task.problem.timed_effects) for_each_part(timed.effect, visit);
}

/// Whether it has a process, an event or a continuous effect.
inline bool changes_by_itself(const Task& task) {
  bool changes = !task.domain.events.empty() || !task.domain.processes.empty();
  for_each_effect(task, [&](const Effect& effect) { changes |= effect.kind == Effect::Kind::flow; });
  return changes;
}

/// Every whole condition of the task, with those of conditional effects.
template <class Visit>
void for_each_condition(const Task& task, const Visit& visit) {
  for (const auto* operators : {&task.domain.actions, &task.domain.events, &task.domain.processes}) {
    for (const Operator& op : *operators) visit(op.precondition);
  }
  for (const DurativeAction& action : task.domain.durative_actions) {
    for (const Condition* condition : {&action.at_start, &action.over_all, &action.at_end}) visit(*condition);
  }
  for (const Axiom& axiom : task.domain.axioms) visit(axiom.body);
  for (const auto* constraints : {&task.domain.constraints, &task.problem.constraints}) {
    for (const Constraint& constraint : *constraints) visit(constraint.condition);
  }
  for (const auto* demands : {&task.domain.demands, &task.problem.demands}) {
    for (const Demand& demand : *demands) {
      for (const Trajectory& part : demand.parts) {
        for (const Condition& condition : part.conditions) visit(condition);
      }
    }
  }
  const auto visit_all = [&](const std::vector<StepPreference>& preferences) {
    for (const StepPreference& preference : preferences) visit(preference.condition);
  };
  for (const Operator& action : task.domain.actions) visit_all(action.preferences);
  for (const DurativeAction& action : task.domain.durative_actions) {
    visit_all(action.start_preferences);
    visit_all(action.end_preferences);
  }
  for_each_effect(task, [&](const Effect& effect) {
    if (effect.kind == Effect::Kind::when) visit(effect.condition);
  });
  visit(task.problem.goal);
}

/// The parameters, out of the first `count` variables, that a condition mentions.
inline std::vector<std::uint32_t> parameters_in(const Condition& condition, std::size_t count) {
  std::vector<std::uint32_t> parameters;
  const auto note = [&](const std::vector<Term>& terms) {
    for (const Term& term : terms) {
      if (term.is_variable() && term.index < count) parameters.push_back(term.index);
    }
  };
  for_each_part(condition, [&](const Condition& part) { note(part.atom.arguments); });
  for_each_expression(condition, [&](const Expression& part) { note(part.fluent.arguments); });
  return parameters;
}

}  // namespace skua::pddl
