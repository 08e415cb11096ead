#include "planner/lower/formulas.h"

#include <algorithm>

#include <fmt/format.h>

namespace skua::lower {
namespace {

Condition complement(const Condition& condition, bool is_negated) {
  using Kind = Condition::Kind;
  const bool is_quantified = condition.kind == Kind::forall || condition.kind == Kind::exists;
  if (condition.kind == Kind::negation) return complement(condition.children.front(), !is_negated);
  if (is_quantified || condition.kind == Kind::conjunction || condition.kind == Kind::disjunction) {
    const bool needs_all =
        (condition.kind == Kind::conjunction || condition.kind == Kind::forall) == is_negated;
    std::vector<Condition> parts;
    parts.reserve(condition.children.size());
    for (const Condition& child : condition.children) parts.push_back(complement(child, is_negated));
    Condition result = needs_all ? all_of(std::move(parts)) : any_of(std::move(parts));
    if (is_quantified) result.kind = needs_all ? Kind::forall : Kind::exists;
    result.variables = condition.variables;
    return result;
  }
  Condition opposite = is_negated ? condition : pddl::negation_of(condition);
  if (condition.kind != Kind::comparison) return opposite;
  Condition result = any_of({std::move(opposite)});
  for (const Expression& side : condition.sides) {
    if (side.kind != Expression::Kind::number)
      result.children.push_back(pddl::negation_of({.kind = Kind::has_value, .sides = {side}}));
  }
  return result;
}

template <class Symbol>
pddl::Application<Symbol> declare(IdVector<Symbol, pddl::Signature>& symbols, std::string_view role,
                                  const pddl::Variables& variables) {
  pddl::Application<Symbol> use{symbols.add({fmt::format("{} {}", role, symbols.size()), variables, {}}), {}};
  for (std::size_t i = 0; i < variables.size(); ++i) use.arguments.push_back(variable_at(i));
  return use;
}

}  // namespace

Condition fails(const Condition& condition) {
  return complement(condition, false);
}

pddl::Variables joined(pddl::Variables outer, const pddl::Variables& inner) {
  outer.insert(outer.end(), inner.begin(), inner.end());
  return outer;
}

pddl::Atom new_flag(pddl::Task& task, std::string_view role, const pddl::Variables& variables) {
  return declare(task.domain.predicates, role, variables);
}

pddl::Fluent new_number(pddl::Task& task, std::string_view role, const pddl::Variables& variables) {
  return declare(task.domain.functions, role, variables);
}

}  // namespace skua::lower
