#include "planner/pddl/durative_reader.h"

#include <array>

#include "planner/pddl/formula_reader.h"

namespace skua::pddl {
namespace {

constexpr std::array kConditions = {&DurativeAction::at_start, &DurativeAction::over_all,
                                    &DurativeAction::at_end};
constexpr std::array kEffects = {&DurativeAction::start_effect, &DurativeAction::continuous_effect,
                                 &DurativeAction::end_effect};

/// Keeps conjunctions flat, so that a model has one form however its timings were grouped.
template <class Node>
void append(Node& conjunction, Node part) {
  if (part.kind != Node::Kind::conjunction) return conjunction.children.push_back(std::move(part));
  for (Node& child : part.children) append(conjunction, std::move(child));
}

void read_bounds(Scope& scope, const Syntax& whole, Endpoint read_at, DurativeAction& action) {
  for_each_conjunct(scope, whole, [&](const Syntax& form) {
    if (const std::optional<Timing> timing = timing_of(form)) {
      return read_bounds(scope, form.items[2], timing == Timing::at_end ? Endpoint::end : Endpoint::start,
                         action);
    }
    const std::optional<Comparison> comparison = comparison_named(form.head());
    if (!comparison || form.items.size() != 3 ||
        (form.items[1].text == "?duration") == (form.items[2].text == "?duration")) {
      scope.fail(form, "expected a bound such as (= ?duration 5) or (<= ?duration 5)");
    }
    const bool reversed = form.items[2].text == "?duration";
    action.duration.push_back({reversed ? mirrored(*comparison) : *comparison,
                               read_expression(scope, form.items[reversed ? 1 : 2]), read_at});
  });
}

void read_conditional(Scope& scope, const Syntax& form, DurativeAction& action) {
  scope.expect_operands(form, 2);
  DurativeAction parts;
  read_timed_condition(scope, form.items[1], parts);
  read_timed_effect(scope, form.items[2], parts);
  if (!parts.at_end.children.empty() &&
      !(parts.start_effect.children.empty() && parts.continuous_effect.children.empty())) {
    scope.fail(form, "an effect cannot depend on an 'at end' condition that comes after it");
  }
  if (!parts.over_all.children.empty())
    scope.refuse(form.items[1], "'over all' in the condition of a conditional effect");

  for (const auto member : kEffects) {
    if ((parts.*member).children.empty()) continue;
    Condition condition = parts.at_end;
    if (member == &DurativeAction::start_effect) {
      condition = parts.at_start;
    } else if (!parts.at_start.children.empty()) {
      condition.children.push_back({.kind = Condition::Kind::at_start, .children = {parts.at_start}});
    }
    append(action.*member,
           Effect{.kind = Effect::Kind::when, .children = {parts.*member}, .condition = condition});
  }
}

/// A quantifier around timed parts becomes one quantifier for each time.
template <class Node, class Read>
void distribute_forall(Scope& scope, const Syntax& form, const std::array<Node DurativeAction::*, 3>& members,
                       const Read& read, DurativeAction& action) {
  DurativeAction parts;
  const Variables variables =
      read_quantified(scope, form, [&](const Syntax& body) { read(scope, body, parts); });
  for (const auto member : members) {
    if ((parts.*member).children.empty()) continue;
    append(action.*member,
           Node{.kind = Node::Kind::forall, .children = {parts.*member}, .variables = variables});
  }
}

}  // namespace

std::optional<Timing> timing_of(const Syntax& form) {
  if (form.items.size() != 3 || !form.items[2].is_list()) return std::nullopt;
  const std::string& second = form.items[1].text;
  if (form.head() == "at" && second == "start") return Timing::at_start;
  if (form.head() == "at" && second == "end") return Timing::at_end;
  if (form.head() == "over" && second == "all") return Timing::over_all;
  return std::nullopt;
}

void read_duration(Scope& scope, const Syntax& form, DurativeAction& action) {
  read_bounds(scope, form, Endpoint::start, action);
}

void read_timed_condition(Scope& scope, const Syntax& form, DurativeAction& action) {
  for_each_conjunct(scope, form, [&](const Syntax& part) {
    if (part.head() == "forall")
      return distribute_forall(scope, part, kConditions, read_timed_condition, action);
    if (part.head() == "preference") scope.refuse(part, "preferences");
    const std::optional<Timing> timing = timing_of(part);
    if (!timing)
      scope.fail(part, "a condition of a durative action needs 'at start', 'over all' or 'at end'");
    append(action.*kConditions[index(*timing)], read_condition(scope, part.items[2]));
  });
}

void read_timed_effect(Scope& scope, const Syntax& form, DurativeAction& action) {
  for_each_conjunct(scope, form, [&](const Syntax& part) {
    if (part.head() == "forall") return distribute_forall(scope, part, kEffects, read_timed_effect, action);
    if (part.head() == "when") return read_conditional(scope, part, action);
    const std::optional<Timing> timing = timing_of(part);
    if (!timing && !mentions_elapsed_time(part)) {
      scope.fail(part, "an effect of a durative action needs 'at start' or 'at end', or a rate with #t");
    }
    const Timing time = timing.value_or(Timing::over_all);
    append(action.*kEffects[index(time)],
           read_effect(scope, timing ? part.items[2] : part,
                       time == Timing::over_all ? Change::continuous : Change::instantaneous));
  });
}

}  // namespace skua::pddl
