#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "planner/pddl/durative_reader.h"
#include "planner/pddl/formula_reader.h"

namespace skua::pddl {
namespace {

Effect read_flow(Scope& scope, const Syntax& form) {
  const std::optional<Update> update = update_named(form.head());
  if ((update != Update::increase && update != Update::decrease) || !mentions_elapsed_time(form)) {
    scope.fail(form,
               "a continuous effect must look like (increase FLUENT (* #t RATE)); use an event for a change "
               "that happens at once");
  }
  scope.expect_operands(form, 2);
  if (scope.is_object_fluent(form.items[1])) scope.fail(form, "an object fluent cannot change continuously");
  return {.kind = Effect::Kind::flow,
          .update = update.value_or(Update::increase),
          .target = scope.read_fluent(form.items[1]),
          .value = read_rate(scope, form.items[2])};
}

Effect read_literal(Scope& scope, const Syntax& form) {
  const bool negated = form.head() == "not";
  if (negated) scope.expect_operands(form, 1);
  Atom atom = scope.read_atom(negated ? form.items[1] : form);
  if (std::ranges::count(scope.domain().axioms, atom.symbol, &Axiom::predicate) > 0) {
    scope.fail(form, fmt::format("'{}' is a derived predicate, so it cannot be set directly",
                                 scope.domain().predicates[atom.symbol].name));
  }
  return {.kind = negated ? Effect::Kind::remove : Effect::Kind::add, .atom = std::move(atom)};
}

Effect read_update(Scope& scope, const Syntax& form, Update update) {
  scope.expect_operands(form, 2);
  const bool is_object = scope.is_object_fluent(form.items[1]);
  if (is_object && update != Update::assign) scope.fail(form, "an object fluent can only be assigned");
  Effect effect{.kind = Effect::Kind::update, .update = update, .target = scope.read_fluent(form.items[1])};
  effect.value = is_object ? scope.read_value(form.items[2], effect.target.symbol)
                           : read_expression(scope, form.items[2]);
  return effect;
}

Effect read_simple_effect(Scope& scope, const Syntax& form, Change change) {
  const std::string head(form.head());
  if (change == Change::continuous) return read_flow(scope, form);
  if (const std::optional<Update> update = update_named(head); update && !scope.predicates.find(head))
    return read_update(scope, form, *update);
  if ((head == "oneof" || head == "probabilistic") && !scope.predicates.find(head)) {
    scope.refuse(form, fmt::format("uncertain effects ('{}')", head));
  }
  if (head == "=") scope.fail(form, "'=' only compares; write (assign FLUENT VALUE) to set a value");
  if (timing_of(form))
    scope.fail(form, "'at start' and 'at end' belong only at the top of a durative action's effect");
  return read_literal(scope, form);
}

}  // namespace

Effect read_effect(Scope& scope, const Syntax& form, Change change) {
  if (form.is_list() && form.items.empty()) return {};
  refuse_infix(scope, form);
  const std::string head(form.head());
  Effect result;
  const auto read_child = [&](const Syntax& child) {
    scope.recover([&] { result.children.push_back(read_effect(scope, child, change)); });
  };
  if (head == "and") {
    std::ranges::for_each(form.tail(), read_child);
    return result;
  }
  if (head == "forall") {
    result.kind = Effect::Kind::forall;
    result.variables = read_quantified(scope, form, read_child);
    return result;
  }
  if (head == "when") {
    scope.expect_operands(form, 2);
    result.kind = Effect::Kind::when;
    result.condition = read_condition(scope, form.items[1]);
    read_child(form.items[2]);
    return result;
  }
  for (const auto lookups = collect_lookups(scope, [&] { result = read_simple_effect(scope, form, change); });
       const auto& [variable, fluent] : lookups | std::views::reverse)
    result = {.kind = Effect::Kind::lookup,
              .children = {std::move(result)},
              .variables = {variable},
              .target = fluent};
  return result;
}

}  // namespace skua::pddl
