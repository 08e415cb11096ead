#include "planner/validate/lifted.h"

namespace skua::validation {
namespace {

void put_objects(std::vector<pddl::Term>& terms, const pddl::Binding& binding) {
  for (pddl::Term& term : terms) {
    if (!term.is_variable()) continue;
    term = term.index < binding.size() ? pddl::Term::of(binding[term.index])
                                       : pddl::Term{pddl::Term::Kind::variable,
                                                    term.index - static_cast<std::uint32_t>(binding.size())};
  }
}

void put_objects(pddl::Expression& expression, const pddl::Binding& binding) {
  put_objects(expression.fluent.arguments, binding);
  for (pddl::Expression& operand : expression.operands) put_objects(operand, binding);
}

}  // namespace

pddl::Condition with_objects(pddl::Condition condition, const pddl::Binding& binding) {
  put_objects(condition.atom.arguments, binding);
  for (pddl::Expression& side : condition.sides) put_objects(side, binding);
  for (pddl::Condition& child : condition.children) child = with_objects(std::move(child), binding);
  return condition;
}

pddl::Effect with_objects(pddl::Effect effect, const pddl::Binding& binding) {
  effect.condition = with_objects(std::move(effect.condition), binding);
  put_objects(effect.atom.arguments, binding);
  put_objects(effect.target.arguments, binding);
  put_objects(effect.value, binding);
  for (pddl::Effect& child : effect.children) child = with_objects(std::move(child), binding);
  return effect;
}

}  // namespace skua::validation
