#pragma once

// Syntax to expressions, conditions and effects. Errors go to the scope.

#include <vector>

#include "planner/pddl/scope.h"

namespace skua::pddl {

Expression read_expression(Scope& scope, const Syntax& form);

bool mentions_elapsed_time(const Syntax& form);

/// The `e` of `(* #t e)`, however the product is arranged.
Expression read_rate(Scope& scope, const Syntax& form);

Condition read_condition(Scope& scope, const Syntax& form);

/// The `always` parts of a `(:constraints ...)` section.
void read_constraints(Scope& scope, const Syntax& section, std::vector<Constraint>& constraints);

enum class Change { instantaneous, continuous };

Effect read_effect(Scope& scope, const Syntax& form, Change change);

/// Reads the variables of `(forall (...) body)` and calls `read_body` with them in scope.
template <class ReadBody>
Variables read_quantified(Scope& scope, const Syntax& form, const ReadBody& read_body) {
  scope.expect_operands(form, 2);
  Variables variables = scope.read_variable_list(form.items[1]);
  scope.variables.insert(scope.variables.end(), variables.begin(), variables.end());
  read_body(form.items[2]);
  scope.variables.resize(scope.variables.size() - variables.size());
  return variables;
}

/// Calls `read` on each part of nested conjunctions; an error in one part does not hide the next.
template <class Read>
void for_each_conjunct(Scope& scope, const Syntax& form, const Read& read) {
  if (form.head() != "and" && !(form.is_list() && form.items.empty()))
    return scope.recover([&] { read(form); });
  for (const Syntax& part : form.tail()) for_each_conjunct(scope, part, read);
}

}  // namespace skua::pddl
