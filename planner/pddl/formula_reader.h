#pragma once

// Syntax to expressions, conditions and effects. Errors go to the scope.

#include <vector>

#include "planner/pddl/infix.h"
#include "planner/pddl/scope.h"

namespace skua::pddl {

Expression read_expression(Scope& scope, const Syntax& form);

bool mentions_elapsed_time(const Syntax& form);

/// The `e` of `(* #t e)`, however the product is arranged.
Expression read_rate(Scope& scope, const Syntax& form);

/// Where the preferences of a condition go. `depth` is the number of variables in scope around the condition.
struct PreferenceList {
  std::vector<StepPreference>* items = nullptr;
  std::size_t depth = 0;
};

/// With a list, preferences may stand under its `and` and `forall`, and are moved to the list.
Condition read_condition(Scope& scope, const Syntax& form, PreferenceList preferences = {});

bool is_preference(const Scope& scope, const Syntax& form);
/// The id and the body of `(preference [NAME] BODY)`.
std::pair<PreferenceId, const Syntax*> read_preference(Scope& scope, const Syntax& form);

/// A `(:constraints ...)` section. What must always hold goes to `constraints`, and the rest to `demands`.
void read_constraints(Scope& scope, const Syntax& section, std::vector<Constraint>& constraints,
                      std::vector<Demand>& demands);

/// Calls `read` for a formula without quantifiers, and returns the object fluents among its arguments,
/// innermost first.
template <class Read>
std::vector<Lookup> collect_lookups(Scope& scope, const Read& read) {
  scope.lookups.emplace();
  read();
  std::vector<Lookup> lookups = std::exchange(scope.lookups, std::nullopt).value_or(std::vector<Lookup>());
  scope.variables.resize(scope.variables.size() - lookups.size());
  return lookups;
}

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
  scope.recover([&] {
    refuse_infix(scope, form);
    if (form.head() != "and" && !(form.is_list() && form.items.empty())) return read(form);
    for (const Syntax& part : form.tail()) for_each_conjunct(scope, part, read);
  });
}

}  // namespace skua::pddl
