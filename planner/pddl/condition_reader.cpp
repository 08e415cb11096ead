#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "planner/pddl/durative_reader.h"
#include "planner/pddl/formula_reader.h"
#include "planner/pddl/modality.h"

namespace skua::pddl {
namespace {

bool names_object(const Scope& scope, const Syntax& form) {
  if (form.kind != Syntax::Kind::symbol || form.text == "?duration" || scope.control_named(form.text))
    return false;
  return form.text.starts_with('?') || !scope.functions.find(form.text);
}

Condition read_comparison(Scope& scope, const Syntax& form, Comparison comparison) {
  scope.expect_operands(form, 2);
  const Syntax& left = form.items[1];
  const Syntax& right = form.items[2];
  if (comparison == Comparison::equal && (scope.is_object_fluent(left) || scope.is_object_fluent(right))) {
    const bool is_mirrored = !scope.is_object_fluent(left);
    const Fluent fluent = scope.read_fluent(is_mirrored ? right : left);
    return {.kind = Condition::Kind::comparison,
            .sides = {{.kind = Expression::Kind::fluent, .fluent = fluent},
                      scope.read_value(is_mirrored ? left : right, fluent.symbol)}};
  }
  if (comparison == Comparison::equal && names_object(scope, left) && names_object(scope, right)) {
    return {.kind = Condition::Kind::same_object,
            .atom = {{}, {scope.read_term(left), scope.read_term(right)}}};
  }
  return {.kind = Condition::Kind::comparison,
          .comparison = comparison,
          .sides = {read_expression(scope, left), read_expression(scope, right)}};
}

Condition read_test(Scope& scope, const Syntax& form) {
  const std::optional<Comparison> comparison = comparison_named(form.head());
  Condition test;
  const std::vector<Lookup> lookups = collect_lookups(scope, [&] {
    test = comparison ? read_comparison(scope, form, *comparison) : literal(scope.read_atom(form));
  });
  for (const auto& [variable, fluent] : lookups | std::views::reverse) {
    test = {.kind = Condition::Kind::lookup,
            .children = {std::move(test)},
            .variables = {variable},
            .sides = {{.kind = Expression::Kind::fluent, .fluent = fluent}}};
  }
  return test;
}

Condition read_junction(Scope& scope, const Syntax& form, PreferenceList preferences) {
  const std::string_view head = form.head();
  const bool needs_all = head == "and" || head == "forall";
  Condition result;
  bool has_preferences = false;
  const auto read_child = [&](const Syntax& child) {
    scope.recover([&] {
      const std::size_t before = preferences.items != nullptr ? preferences.items->size() : 0;
      Condition part = read_condition(scope, child, needs_all ? preferences : PreferenceList{});
      const bool was_moved =
          preferences.items != nullptr && preferences.items->size() > before && part == Condition{};
      has_preferences |= was_moved;
      if (!was_moved) result.children.push_back(std::move(part));
    });
  };
  if (head == "and" || head == "or") {
    result.kind = needs_all ? Condition::Kind::conjunction : Condition::Kind::disjunction;
    std::ranges::for_each(form.tail(), read_child);
  } else {
    result.kind = needs_all ? Condition::Kind::forall : Condition::Kind::exists;
    result.variables = read_quantified(scope, form, read_child);
  }
  return has_preferences && result.children.empty() ? Condition{} : result;
}

}  // namespace

bool is_preference(const Scope& scope, const Syntax& form) {
  return form.head() == "preference" && !scope.predicates.find("preference");
}

std::pair<PreferenceId, const Syntax*> read_preference(Scope& scope, const Syntax& form) {
  const std::size_t operands = form.tail().size();
  if (operands == 0 || operands > 2 || !form.items.back().is_list())
    scope.fail(form, "expected (preference NAME CONDITION); wrap several conditions in (and ...)");
  const std::string name =
      operands == 2 ? scope.name_of(form.items[1], "preference") : std::string(kUnnamedPreference);
  return {scope.preference_named(name), &form.items.back()};
}

Condition read_condition(Scope& scope, const Syntax& form, PreferenceList preferences) {
  if (form.is_list() && form.items.empty()) return {};
  refuse_infix(scope, form);
  const std::string_view head = form.head();
  if (head == "and" || head == "or" || head == "forall" || head == "exists")
    return read_junction(scope, form, preferences);
  if (head == "not") {
    scope.expect_operands(form, 1);
    return negation_of(read_condition(scope, form.items[1]));
  }
  if (head == "imply") {
    scope.expect_operands(form, 2);
    return {.kind = Condition::Kind::disjunction,
            .children = {negation_of(read_condition(scope, form.items[1])),
                         read_condition(scope, form.items[2])}};
  }
  if (is_preference(scope, form)) {
    if (preferences.items == nullptr)
      scope.fail(form,
                 "a preference belongs only in the goal, in :constraints or in an action's condition, and "
                 "there only under 'and' and 'forall'");
    const auto [id, body] = read_preference(scope, form);
    const Variables variables(scope.variables.begin() + static_cast<std::ptrdiff_t>(preferences.depth),
                              scope.variables.end());
    preferences.items->push_back({id, variables, read_condition(scope, *body)});
    return {};
  }
  if (timing_of(form))
    scope.fail(form,
               "'at start', 'at end' and 'over all' belong only at the top of a durative action's condition, "
               "and 'at end' also of a constraint");
  if (std::ranges::count(kModalityForms, head, &ModalityForm::word) > 0 &&
      !scope.predicates.find(std::string(head)))
    scope.fail(form,
               fmt::format(
                   "'{}' belongs only in :constraints, and there only under 'and', 'forall' and 'preference'",
                   head));
  return read_test(scope, form);
}

}  // namespace skua::pddl
