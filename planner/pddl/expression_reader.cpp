#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/formula_reader.h"
#include "planner/pddl/table_forms.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

constexpr std::string_view kElapsedTime = "#t";

Expression combine(Scope& scope, const Syntax& form, Operation operation, std::vector<Expression> operands) {
  const auto make = [](Operation made, std::vector<Expression> parts) {
    return Expression{.kind = Expression::Kind::operation, .operation = made, .operands = std::move(parts)};
  };
  if (operands.size() == 1 && is_associative(operation)) return std::move(operands.front());
  if (operands.size() == 1 && operation == Operation::subtract)
    return make(Operation::negate, std::move(operands));
  if (operands.size() > 2 && (operation == Operation::subtract || operation == Operation::divide)) {
    // (- a b c) is a - (b + c), and likewise for division.
    Expression rest = make(operation == Operation::subtract ? Operation::add : Operation::multiply,
                           {operands.begin() + 1, operands.end()});
    return make(operation, {std::move(operands.front()), std::move(rest)});
  }
  if (operands.empty() || !is_associative(operation))
    scope.expect_operands(form, is_unary(operation) ? 1 : 2);
  return make(operation, std::move(operands));
}

/// A declared function hides a built-in one of the same name.
std::optional<Operation> operation_of(const Scope& scope, const Syntax& form) {
  if (scope.functions.find(std::string(form.head()))) return std::nullopt;
  return operation_named(form.head());
}

/// Whether `form` is #t itself.
bool read_elapsed_time(Scope& scope, const Syntax& form) {
  if (form.items.size() != 1 || form.head() != kElapsedTime) return form.text == kElapsedTime;
  scope.warn(form, "#t takes no parentheses (they are ignored)");
  return true;
}

Expression read_violations(Scope& scope, const Syntax& form) {
  if (!scope.allows_total_time) scope.fail(form, "is-violated belongs only in the metric");
  scope.expect_operands(form, 1);
  const std::string& name = scope.name_of(form.items[1], "preference");
  if (!scope.preferences.find(name)) {
    scope.warn_of_guess(form.items[1], fmt::format("no preference is called '{}', so this counts as 0{}",
                                                   name, suggestion(name, scope.preferences.names())));
  }
  return {.kind = Expression::Kind::violations, .preference = scope.preference_named(name)};
}

Expression read_control(Scope& scope, const Syntax& form, const std::string& name) {
  if (const std::optional<ControlId> control = scope.control_named(name)) {
    scope.expect_operands(form, 0);
    return {.kind = Expression::Kind::control, .control = *control};
  }
  if (scope.controls.empty() || std::ranges::count(scope.variables, name, &TypedName::name) > 0)
    scope.fail(form, fmt::format("'{}' stands for an object, but a number is needed here", name));
  scope.fail(form,
             fmt::format("undeclared control parameter '{}'{}", name, suggestion(name, scope.controls)));
}

Expression read_table_use(Scope& scope, const Syntax& form, FunctionId table) {
  const Signature& signature = scope.domain().functions[table];
  // Only the readers of files have this, and only what they read is expanded.
  if (scope.undeclared == nullptr)
    scope.fail(form,
               fmt::format("the table '{}' can be used only in the domain and the problem", signature.name));
  if (const std::string slip = Scope::arity_slip(form, signature); !slip.empty()) scope.fail(form, slip);
  Expression use{.kind = Expression::Kind::fluent, .fluent = {table, {}}, .position = form.position};
  for (const Syntax& object : form.tail().first(form.tail().size() - 1))
    use.fluent.arguments.push_back(scope.read_term(object));
  use.operands.push_back(read_expression(scope, form.items.back()));
  return use;
}

}  // namespace

Expression read_expression(Scope& scope, const Syntax& form) {
  if (form.kind == Syntax::Kind::number) return {.number = form.number};
  if (form.items.size() == 1 && form.items.front().kind == Syntax::Kind::number) {
    return {.number = form.items.front().number};
  }
  refuse_infix(scope, form);
  const std::string word(form.is_list() ? form.head() : form.text);
  if (word == kElapsedTime) {
    if (!scope.allows_total_time)
      scope.fail(form, "#t belongs only in the effect of a process or a durative action");
    scope.expect_operands(form, 0);
    scope.warn(form, "#t is not PDDL in a metric (it is read as total-time)");
    return {.kind = Expression::Kind::total_time};
  }
  if (word == "is-violated") return read_violations(scope, form);
  if (scope.is_object_fluent(form))
    scope.fail(form, fmt::format("the value of '{}' is an object, but a number is needed here", word));
  if (word == "?duration") {
    if (!scope.allows_duration)
      scope.fail(form, "?duration belongs only in the conditions and effects of a durative action");
    scope.expect_operands(form, 0);
    return {.kind = Expression::Kind::duration};
  }
  if (word.starts_with('?')) return read_control(scope, form, word);
  if (word == "total-time" && !scope.functions.find(word)) {
    if (!scope.allows_total_time) scope.fail(form, "total-time belongs only in the metric");
    scope.expect_operands(form, 0);
    return {.kind = Expression::Kind::total_time};
  }
  if (const std::optional<Operation> operation = operation_of(scope, form)) {
    std::vector<Expression> operands;
    for (const Syntax& operand : form.tail()) operands.push_back(read_expression(scope, operand));
    return combine(scope, form, *operation, std::move(operands));
  }
  if (const auto function = scope.functions.find(word);
      function && is_table(scope.domain().functions[*function]))
    return read_table_use(scope, form, *function);
  return {.kind = Expression::Kind::fluent, .fluent = scope.read_fluent(form), .position = form.position};
}

bool mentions_elapsed_time(const Syntax& form) {
  return form.text == kElapsedTime || std::ranges::any_of(form.items, mentions_elapsed_time);
}

Expression read_rate(Scope& scope, const Syntax& form) {
  if (read_elapsed_time(scope, form)) return {.number = 1};
  refuse_infix(scope, form);
  const std::optional<Operation> operation = operation_of(scope, form);
  const std::span<const Syntax> parts = form.tail();
  const auto timed = static_cast<std::size_t>(std::ranges::count_if(parts, mentions_elapsed_time));
  const bool is_sum = operation == Operation::add || operation == Operation::subtract;
  const bool is_proportional =
      (is_sum && timed == parts.size()) || (operation == Operation::multiply && timed == 1) ||
      (operation == Operation::divide && timed == 1 && mentions_elapsed_time(parts.front()));
  if (!operation || !is_proportional)
    scope.fail(form, "a continuous effect must be proportional to #t, as in (* #t RATE)");

  std::vector<Expression> operands;
  for (const Syntax& part : parts) {
    if (operation == Operation::multiply && parts.size() > 1 && read_elapsed_time(scope, part)) continue;
    operands.push_back(mentions_elapsed_time(part) ? read_rate(scope, part) : read_expression(scope, part));
  }
  return combine(scope, form, *operation, std::move(operands));
}

}  // namespace skua::pddl
