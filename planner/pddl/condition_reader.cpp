#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "planner/pddl/durative_reader.h"
#include "planner/pddl/formula_reader.h"

namespace skua::pddl {
namespace {

bool names_object(const Scope& scope, const Syntax& form) {
  if (form.kind != Syntax::Kind::symbol || form.text == "?duration") return false;
  return form.text.starts_with('?') || !scope.functions.find(form.text);
}

Condition read_comparison(Scope& scope, const Syntax& form, Comparison comparison) {
  scope.expect_operands(form, 2);
  const Syntax& left = form.items[1];
  const Syntax& right = form.items[2];
  if (comparison == Comparison::equal && names_object(scope, left) && names_object(scope, right)) {
    return {.kind = Condition::Kind::same_object,
            .atom = {{}, {scope.read_term(left), scope.read_term(right)}}};
  }
  return {.kind = Condition::Kind::comparison,
          .comparison = comparison,
          .sides = {read_expression(scope, left), read_expression(scope, right)}};
}

void read_constraint(Scope& scope, const Syntax& whole, std::vector<Constraint>& constraints) {
  constexpr auto kUnsupported =
      std::to_array<std::string_view>({"sometime", "within", "at-most-once", "sometime-after",
                                       "sometime-before", "always-within", "hold-during", "hold-after"});
  for_each_conjunct(scope, whole, [&](const Syntax& form) {
    if (form.head() == "forall") {
      read_quantified(scope, form, [&](const Syntax& body) { read_constraint(scope, body, constraints); });
    } else if (form.head() == "always") {
      scope.expect_operands(form, 1);
      constraints.push_back(
          {{"always", scope.variables, form.position}, read_condition(scope, form.items[1])});
    } else if (form.head() == "preference") {
      scope.refuse(form, "preferences");
    } else if (std::ranges::find(kUnsupported, form.head()) != kUnsupported.end() || timing_of(form)) {
      scope.refuse(
          form, fmt::format("the constraint '{}', only 'always'", timing_of(form) ? "at end" : form.head()));
    } else {
      // ENHSP's files leave the "always" out.
      constraints.push_back({{"always", scope.variables, form.position}, read_condition(scope, form)});
    }
  });
}

}  // namespace

Condition read_condition(Scope& scope, const Syntax& form) {
  if (form.is_list() && form.items.empty()) return {};
  const std::string_view head = form.head();
  Condition result;
  const auto read_child = [&](const Syntax& child) {
    scope.recover([&] { result.children.push_back(read_condition(scope, child)); });
  };
  if (head == "and" || head == "or") {
    result.kind = head == "and" ? Condition::Kind::conjunction : Condition::Kind::disjunction;
    std::ranges::for_each(form.tail(), read_child);
    return result;
  }
  if (head == "forall" || head == "exists") {
    result.kind = head == "forall" ? Condition::Kind::forall : Condition::Kind::exists;
    result.variables = read_quantified(scope, form, read_child);
    return result;
  }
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
  if (const auto comparison = comparison_named(head)) return read_comparison(scope, form, *comparison);
  if (head == "preference" && !scope.predicates.find("preference")) scope.refuse(form, "preferences");
  if (timing_of(form))
    scope.fail(form,
               "'at start', 'at end' and 'over all' belong only at the top of a durative action's condition");
  return {.kind = Condition::Kind::atom, .atom = scope.read_atom(form)};
}

void read_constraints(Scope& scope, const Syntax& section, std::vector<Constraint>& constraints) {
  for (const Syntax& form : section.tail()) read_constraint(scope, form, constraints);
}

}  // namespace skua::pddl
