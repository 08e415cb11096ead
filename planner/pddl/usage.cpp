#include "planner/pddl/usage.h"

#include "planner/pddl/traversal.h"

namespace skua::pddl {
namespace {

void note_effect(const Effect& effect, Usage& usage) {
  if (effect.kind == Effect::Kind::add) usage.predicates[effect.atom.symbol].added = true;
  if (effect.kind == Effect::Kind::remove) usage.predicates[effect.atom.symbol].removed = true;
  if (effect.kind != Effect::Kind::update && effect.kind != Effect::Kind::flow) return;
  FunctionUse& use = usage.functions[effect.target.symbol];
  use.flows |= effect.kind == Effect::Kind::flow;
  use.assigned |= effect.update == Update::assign;
  use.stepped |= is_additive(effect.update);
  use.scaled |= effect.update == Update::scale_up || effect.update == Update::scale_down;
}

/// Raises `head` to what `body` demands of it.
void inherit(const Condition& body, bool negated, const Usage& usage, PredicateUse& head) {
  if (body.kind == Condition::Kind::atom) {
    const PredicateUse& used = usage.predicates[body.atom.symbol];
    if (used.derived) head.stratum = std::max(head.stratum, used.stratum + (negated ? 1 : 0));
    head.flows |= used.flows;
  }
  for (const Expression& side : body.sides) {
    for_each_part(side, [&](const Expression& part) {
      head.flows |= part.kind == Expression::Kind::fluent && usage.functions[part.fluent.symbol].flows;
    });
  }
  for (const Condition& child : body.children) {
    inherit(child, negated != (body.kind == Condition::Kind::negation), usage, head);
  }
}

void stratify(const std::vector<Axiom>& axioms, Usage& usage) {
  for (const Axiom& axiom : axioms) usage.predicates[axiom.predicate].derived = true;
  for (bool changed = true; changed;) {
    changed = false;
    for (const Axiom& axiom : axioms) {
      PredicateUse& current = usage.predicates[axiom.predicate];
      PredicateUse raised = current;
      inherit(axiom.body, false, usage, raised);
      changed |= raised.stratum != current.stratum || raised.flows != current.flows;
      current = raised;
      if (static_cast<std::size_t>(current.stratum) > axioms.size()) {
        usage.unstratified = axiom.predicate;
        return;
      }
    }
  }
}

}  // namespace

Usage::Usage(const Task& task)
    : predicates(task.domain.predicates.size()), functions(task.domain.functions.size()) {
  for_each_effect(task, [&](const Effect& effect) { note_effect(effect, *this); });
  stratify(task.domain.axioms, *this);
}

bool Usage::is_static(const Condition& condition) const {
  bool changes = false;
  for_each_part(condition, [&](const Condition& part) {
    changes |= part.kind == Condition::Kind::atom && !predicates[part.atom.symbol].is_static();
  });
  for_each_expression(condition, [&](const Expression& part) {
    changes |= part.kind == Expression::Kind::duration || part.kind == Expression::Kind::control ||
               part.kind == Expression::Kind::total_time ||
               (part.kind == Expression::Kind::fluent && !functions[part.fluent.symbol].is_static());
  });
  return !changes;
}

}  // namespace skua::pddl
