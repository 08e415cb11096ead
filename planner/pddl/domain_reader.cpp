#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "planner/pddl/durative_reader.h"
#include "planner/pddl/formula_reader.h"
#include "planner/pddl/reader.h"
#include "planner/pddl/table_forms.h"
#include "planner/pddl/type_reader.h"
#include "planner/pddl/undeclared_names.h"
#include "planner/pddl/usage.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

class DomainReader {
 public:
  DomainReader(Scope& scope, Domain& domain) : scope_(scope), domain_(domain) {}

  void read(std::span<const Syntax> sections) {
    // Sections may come in any order, so declarations are read before their uses.
    const std::vector<std::vector<std::string>> passes = {
        {":requirements", ":types"},
        {":constants", ":predicates", ":functions"},
        {":derived"},
        {":action", ":event", ":process", ":durative-action", ":constraint", ":constraints"}};
    std::vector<std::string> known;
    for (const std::vector<std::string>& pass : passes) {
      known.insert(known.end(), pass.begin(), pass.end());
      for (const Syntax& section : sections) {
        if (std::ranges::count(pass, section.head()) > 0) scope_.recover([&] { read_section(section); });
      }
      if (&pass == &passes.front()) read_types(scope_, types_, domain_);
    }
    for (const Syntax& section : sections) {
      if (std::ranges::count(known, section.head()) == 0)
        scope_.recover([&] { scope_.reject_section(section, known); });
    }
  }

 private:
  using Fields = std::map<std::string, const Syntax*, std::less<>>;

  void read_section(const Syntax& section) {
    const std::string_view head = section.head();
    scope_.variables.clear();
    scope_.controls.clear();
    if (head == ":requirements") scope_.check_requirements(section);
    if (head == ":types") skua::append(types_, scope_.typed_list(section.tail()));
    if (head == ":constants") scope_.declare_objects(section.tail());
    if (head == ":predicates") read_predicates(section);
    if (head == ":functions") read_functions(section);
    if (head == ":derived") read_axiom(section);
    if (head == ":action") add_action(read_operator(section, Change::instantaneous), domain_.actions);
    if (head == ":event") domain_.events.push_back(read_operator(section, Change::instantaneous));
    if (head == ":process") domain_.processes.push_back(read_operator(section, Change::continuous));
    if (head == ":durative-action") read_durative_action(section);
    if (head == ":constraint") read_named_constraint(section);
    if (head == ":constraints") read_constraints(scope_, section, domain_.constraints, domain_.demands);
  }

  template <class Action>
  void add_action(Action action, std::vector<Action>& actions) {
    if (action_names_.insert(action.name).second) actions.push_back(std::move(action));
  }

  template <class Id>
  void declare(const Syntax& form, std::string_view what, NameTable<Id>& names,
               IdVector<Id, Signature>& signatures) {
    scope_.recover([&] {
      if (form.items.empty()) scope_.fail(form, fmt::format("expected a {} such as (name ?x - type)", what));
      Signature signature{scope_.name_of(form.items.front(), what),
                          std::is_same_v<Id, FunctionId> ? read_function_parameters(form.tail())
                                                         : scope_.read_variables(form.tail()),
                          form.position};
      if (const auto earlier = names.find(signature.name)) {
        const std::string message = fmt::format("{} '{}' is declared twice", what, signature.name);
        Variables& parameters = signatures[*earlier].parameters;
        if (parameters.size() != signature.parameters.size()) scope_.fail(form, message);
        const Variables first = parameters;
        for (std::size_t i = 0; i < parameters.size(); ++i)
          widen(domain_, parameters[i].types, signature.parameters[i].types);
        return scope_.warn(form, message + (parameters == first ? "" : " (it takes the types of both)"));
      }
      names.add(signature.name);
      signatures.add(std::move(signature));
    });
  }

  /// A last parameter of the type number makes the function a table, unless the domain has such a type.
  Variables read_function_parameters(std::span<const Syntax> items) {
    const auto is_number = [](const Syntax& item) { return item.text == "number" || item.text == "-number"; };
    if (std::ranges::none_of(items, is_number) || scope_.types.find("number"))
      return scope_.read_variables(items);
    const std::vector<TypedEntry> entries = scope_.typed_list(items);
    if (entries.empty() || !entries.back().name->text.starts_with('?')) return scope_.read_variables(items);
    for (const TypedEntry& entry : entries) {
      if (std::ranges::any_of(entry.types, is_number) != (&entry == &entries.back()))
        scope_.fail(*entry.name, "a table has one argument of the type number, after any objects");
    }
    const Syntax* const number = entries.back().name;
    Variables parameters = scope_.read_variables({items.data(), number});
    parameters.push_back({number->text, {}});
    return parameters;
  }

  void read_predicates(const Syntax& section) {
    for (const Syntax& form : section.tail())
      declare(form, "predicate", scope_.predicates, domain_.predicates);
  }

  void read_functions(const Syntax& section) {
    for (const TypedEntry& entry : scope_.typed_list(section.tail())) {
      const std::size_t known = domain_.functions.size();
      declare(*entry.name, "function", scope_.functions, domain_.functions);
      const std::optional<FunctionId> function = scope_.functions.find(std::string(entry.name->head()));
      if (!function) continue;
      const bool is_number = entry.types.empty() || entry.types.front().text == "number";
      const TypeSet values = is_number ? TypeSet() : scope_.resolve_types(entry);
      Signature& signature = domain_.functions[*function];
      if (index(*function) < known && values != signature.values) {
        scope_.warn_of_guess(
            *entry.name,
            fmt::format("the declarations of '{}' give its value different types", signature.name));
      }
      if (!is_number && is_table(signature))
        scope_.fail(*entry.name, "the values of a table must be numbers");
      if (!is_number) signature.values = values;
    }
  }

  void read_axiom(const Syntax& section) {
    scope_.expect_operands(section, 2);
    const Syntax& head = section.items[1];
    if (head.items.empty()) scope_.fail(head, "expected the derived predicate, such as (name ?x - type)");
    Axiom axiom;
    axiom.name = scope_.name_of(head.items.front(), "predicate");
    axiom.parameters = scope_.read_variables(head.tail());
    scope_.expect_distinct(head, axiom.parameters);
    axiom.position = head.position;
    if (!scope_.predicates.find(axiom.name)) {
      scope_.warn(head, fmt::format("derived predicate '{}' is missing from :predicates", axiom.name));
      declare(head, "predicate", scope_.predicates, domain_.predicates);
    }
    axiom.predicate = scope_.predicates.find(axiom.name).value_or(PredicateId{});
    const Variables& declared = domain_.predicates[axiom.predicate].parameters;
    if (declared.size() != axiom.parameters.size()) {
      scope_.fail(head, fmt::format("'{}' is declared with {} arguments, but has {} here", axiom.name,
                                    declared.size(), axiom.parameters.size()));
    }
    scope_.variables = axiom.parameters;
    axiom.body = read_condition(scope_, section.items[2]);
    domain_.axioms.push_back(std::move(axiom));
  }

  /// Reads the name and the parameters, puts those in scope, and returns the other fields.
  Fields read_schema(const Syntax& section, std::vector<std::string> allowed, Schema& schema) {
    if (section.items.size() < 2)
      scope_.fail(section, fmt::format("a name must follow '{}'", section.head()));
    const Syntax& name = section.items[1];
    schema.name = scope_.name_of(name, section.head().substr(1));
    schema.position = name.position;
    if (section.head().ends_with("action") && action_names_.contains(schema.name)) {
      scope_.guess(name.position, fmt::format("action '{}' is defined twice", schema.name),
                   "only the first is kept");
    }
    allowed.emplace_back(":parameters");
    if (section.head().ends_with("action")) allowed.emplace_back(":control");
    Fields fields;
    for (std::size_t i = 2; i < section.items.size(); i += 2) {
      const Syntax& key = section.items[i];
      if (key.is_list())
        scope_.fail(key, "expected a keyword such as :effect here; is an (and ...) missing?");
      if (std::ranges::count(allowed, key.text) == 0) reject_field(section, key, allowed);
      if (i + 1 == section.items.size() || section.items[i + 1].text.starts_with(':')) {
        const std::string message = fmt::format("nothing follows '{}', so it is taken as empty", key.text);
        // Parameters that are missing show as undeclared variables; a missing formula shows nowhere.
        key.text == ":parameters" ? scope_.warn(key, message) : scope_.warn_of_guess(key, message);
        --i;
      } else if (!fields.emplace(key.text, &section.items[i + 1]).second) {
        scope_.fail(key, fmt::format("'{}' is given twice", key.text));
      }
    }
    with_field(fields, ":parameters",
               [&](const Syntax& form) { schema.parameters = scope_.read_variable_list(form); });
    with_field(fields, ":vars", [&](const Syntax& form) {
      const Variables more = scope_.read_variable_list(form);
      skua::append(schema.parameters, more);
      schema.hidden_parameters = section.head() == ":action" ? more.size() : 0;
    });
    with_field(fields, ":control", [&](const Syntax& form) { read_controls(form, schema); });
    scope_.variables = schema.parameters;
    scope_.controls = schema.controls;
    return fields;
  }

  [[noreturn]] void reject_field(const Syntax& section, const Syntax& key,
                                 const std::vector<std::string>& allowed) {
    scope_.refuse_foreign_controls(key);
    const std::string hint = key.text == ":control"
                                 ? "; only an action has control parameters, since a plan chooses them"
                                 : suggestion(key.text, allowed);
    scope_.fail(key, fmt::format("'{}' is not a field of {}{}", key.text, section.head(), hint));
  }

  void read_controls(const Syntax& list, Schema& action) {
    if (!list.is_list()) scope_.fail(list, "expected control parameters such as (?x ?y - number)");
    for (const auto& [word, types] : scope_.typed_list(list.items)) {
      const std::string& name = word->text;
      if (name.size() < 2 || !name.starts_with('?') || name == "?duration")
        scope_.fail(*word, "expected a control parameter such as ?x, with another name than ?duration");
      if (types.size() > 1 || (!types.empty() && types.front().text != "number"))
        scope_.fail(
            types.back(),
            fmt::format("control parameter '{}' must have the type number; an object goes in :parameters",
                        name));
      if (std::ranges::count(action.controls, name) > 0)
        scope_.fail(*word, fmt::format("control parameter '{}' is declared twice", name));
      if (std::ranges::count(action.parameters, name, &TypedName::name) > 0)
        scope_.fail(*word, fmt::format("'{}' is both a parameter and a control parameter", name));
      if (action.parameters.size() + action.controls.size() >= kMaxParameters)
        scope_.fail(*word, fmt::format("more parameters than the limit of {}", kMaxParameters));
      action.controls.push_back(name);
    }
  }

  template <class Read>
  static void with_field(const Fields& fields, std::string_view key, const Read& read) {
    if (const auto field = fields.find(key); field != fields.end()) read(*field->second);
  }

  Operator read_operator(const Syntax& section, Change change) {
    Operator op;
    const Fields fields = read_schema(section, {":precondition", ":effect", ":vars"}, op);
    const bool is_action = section.head() == ":action";
    with_field(fields, ":precondition", [&](const Syntax& form) {
      scope_.recover([&] {
        op.precondition =
            read_condition(scope_, form, {is_action ? &op.preferences : nullptr, op.parameters.size()});
      });
    });
    with_field(fields, ":effect", [&](const Syntax& form) { op.effect = read_effect(scope_, form, change); });
    return op;
  }

  void read_durative_action(const Syntax& section) {
    DurativeAction action;
    const Fields fields = read_schema(section, {":duration", ":condition", ":effect"}, action);
    if (!fields.contains(":duration"))
      scope_.fail(section, fmt::format("'{}' has no :duration", action.name));
    with_field(fields, ":duration", [&](const Syntax& form) { read_duration(scope_, form, action); });
    scope_.allows_duration = true;
    with_field(fields, ":condition", [&](const Syntax& form) { read_timed_condition(scope_, form, action); });
    with_field(fields, ":effect", [&](const Syntax& form) { read_timed_effect(scope_, form, action); });
    scope_.allows_duration = false;
    add_action(std::move(action), domain_.durative_actions);
  }

  void read_named_constraint(const Syntax& section) {
    Constraint constraint;
    const Fields fields = read_schema(section, {":condition"}, constraint);
    with_field(fields, ":condition",
               [&](const Syntax& form) { constraint.condition = read_condition(scope_, form); });
    domain_.constraints.push_back(std::move(constraint));
  }

  Scope& scope_;
  Domain& domain_;
  std::vector<TypedEntry> types_;
  std::set<std::string> action_names_;
};

/// With no `problem` at all, the domain may name only its own constants.
Task read_domain_file(const SourcePtr& file, const std::optional<SourcePtr>& problem,
                      Diagnostics& diagnostics, const Budget& budget, Dialect dialect) {
  Task task;
  task.domain_source = file;
  task.dialect = dialect;
  Domain& domain = task.domain;
  domain.types.add({std::string(kObjectType), {}});
  Scope scope(*file, domain, domain.constants, diagnostics, budget, dialect);
  UndeclaredNames undeclared(scope, task);
  if (problem) undeclared.borrow_objects_from(*problem, budget);
  const std::vector<Syntax> forms = scope.parse("domain");
  scope.recover([&] { DomainReader(scope, domain).read(scope.definition(forms, "domain", domain.name)); });
  diagnostics.throw_if_errors();
  domain.preferences.assign(scope.preferences.names().begin(), scope.preferences.names().end());
  task.rests_on_guess = scope.has_guessed();
  task.borrowed_constants = undeclared.borrowed_count();

  if (const std::optional<PredicateId> culprit = Usage(task).unstratified) {
    const Axiom& axiom = *std::ranges::find(domain.axioms, *culprit, &Axiom::predicate);
    diagnostics.error(
        *file, axiom.position,
        fmt::format("derived predicate '{}' depends on a negation of itself or of such a predicate",
                    axiom.name));
    diagnostics.throw_if_errors();
  }
  task.problem.objects = domain.constants;
  return task;
}

}  // namespace

Task read_domain(const SourcePtr& file, Diagnostics& diagnostics, const Budget& budget, Dialect dialect) {
  return read_domain_file(file, std::nullopt, diagnostics, budget, dialect);
}

Task read_domain_for(const SourcePtr& file, const SourcePtr& problem, Diagnostics& diagnostics,
                     const Budget& budget, Dialect dialect) {
  return read_domain_file(file, problem, diagnostics, budget, dialect);
}

}  // namespace skua::pddl
