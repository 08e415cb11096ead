// The part of the scope that reads object fluents (PDDL 3.1).

#include <fmt/format.h>

#include "planner/pddl/scope.h"
#include "planner/pddl/universe.h"
#include "planner/pddl/writer.h"

namespace skua::pddl {

bool Scope::is_object_fluent(const Syntax& form) const {
  if (!form.is_list() && objects.find(form.text)) return false;
  const std::optional<FunctionId> function =
      functions.find(std::string(form.is_list() ? form.head() : form.text));
  return function && !domain_->functions[*function].values.empty();
}

Term Scope::read_lookup(const Syntax& form) {
  Fluent fluent = read_fluent(form);
  const Signature& function = domain_->functions[fluent.symbol];
  if (!lookups)
    fail(form, fmt::format("the value of '{}' cannot be an argument here; name an object", function.name));
  variables.push_back({fmt::format("the value of {}", function.name), function.values});
  lookups->push_back({variables.back(), std::move(fluent)});
  return {Term::Kind::variable, static_cast<std::uint32_t>(variables.size() - 1)};
}

Expression Scope::read_value(const Syntax& form, FunctionId function) {
  Expression value{.kind = Expression::Kind::object};
  if (form.text == "undefined" && !objects.find(form.text)) return value;
  const Signature& signature = domain_->functions[function];
  const std::string wanted = write_types(*domain_, signature.values);
  if (form.kind == Syntax::Kind::number || (form.is_list() && !is_object_fluent(form)))
    fail(form,
         fmt::format("the value of '{}' is an object of type {}, not a number", signature.name, wanted));
  const Term term = value.fluent.arguments.emplace_back(read_term(form));
  const TypedName& given = term.is_variable() ? variables[term.index] : (*object_list_)[ObjectId{term.index}];
  if (!fits(*domain_, given.types, signature.values) &&
      !(term.is_variable() && fits(*domain_, signature.values, given.types))) {
    fail(form, fmt::format("'{}' has type {}, but the value of '{}' has type {}", given.name,
                           write_types(*domain_, given.types), signature.name, wanted));
  }
  return value;
}

}  // namespace skua::pddl
