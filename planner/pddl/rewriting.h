#pragma once

// Changes to lifted formulas, in place.

#include <type_traits>
#include <vector>

#include "planner/pddl/model.h"

namespace skua::pddl {

// Each `rewrite` calls `change` on every Term within, or on every Expression after its operands, whichever of
// the two it takes.

template <class Change>
void rewrite(std::vector<Term>& terms, const Change& change) {
  if constexpr (std::is_invocable_v<Change, Term&>) {
    for (Term& term : terms) change(term);
  }
}

template <class Change>
void rewrite(Expression& expression, const Change& change) {
  rewrite(expression.fluent.arguments, change);
  for (Expression& operand : expression.operands) rewrite(operand, change);
  if constexpr (std::is_invocable_v<Change, Expression&>) change(expression);
}

template <class Change>
void rewrite(Condition& condition, const Change& change) {
  rewrite(condition.atom.arguments, change);
  for (Expression& side : condition.sides) rewrite(side, change);
  for (Condition& child : condition.children) rewrite(child, change);
}

template <class Change>
void rewrite(Effect& effect, const Change& change) {
  rewrite(effect.atom.arguments, change);
  rewrite(effect.target.arguments, change);
  rewrite(effect.value, change);
  rewrite(effect.condition, change);
  for (Effect& child : effect.children) rewrite(child, change);
}

template <class Change>
void rewrite(Operator& op, const Change& change) {
  rewrite(op.precondition, change);
  rewrite(op.effect, change);
  for (StepPreference& preference : op.preferences) rewrite(preference.condition, change);
}

template <class Change>
void rewrite(DurativeAction& action, const Change& change) {
  for (DurationBound& bound : action.duration) {
    rewrite(bound.value, change);
    for (Lookup& lookup : bound.lookups) rewrite(lookup.fluent.arguments, change);
  }
  for (Condition* condition : {&action.at_start, &action.over_all, &action.at_end})
    rewrite(*condition, change);
  for (Effect* effect : {&action.start_effect, &action.continuous_effect, &action.end_effect})
    rewrite(*effect, change);
  for (auto* preferences : {&action.start_preferences, &action.end_preferences}) {
    for (StepPreference& preference : *preferences) rewrite(preference.condition, change);
  }
}

/// The formula with objects in the place of its first variables, so that it stands outside their scope.
template <class Node>
Node with_objects(Node node, const Binding& binding) {
  rewrite(node, [&](Term& term) {
    if (!term.is_variable()) return;
    if (term.index < binding.size()) {
      term = Term::of(binding[term.index]);
    } else {
      term.index -= static_cast<std::uint32_t>(binding.size());
    }
  });
  return node;
}

/// Makes room in the binding for `count` variables at the place `from`.
template <class Node>
void shift_variables(Node& node, std::size_t from, std::size_t count) {
  rewrite(node, [&](Term& term) {
    if (term.is_variable() && term.index >= from) term.index += static_cast<std::uint32_t>(count);
  });
}

}  // namespace skua::pddl
