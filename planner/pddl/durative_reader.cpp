#include "planner/pddl/durative_reader.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "planner/pddl/formula_reader.h"
#include "planner/pddl/traversal.h"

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
    DurationBound bound{reversed ? mirrored(*comparison) : *comparison, {}, read_at};
    bound.lookups =
        collect_lookups(scope, [&] { bound.value = read_expression(scope, form.items[reversed ? 1 : 2]); });
    action.duration.push_back(std::move(bound));
  });
}

Condition throughout(Scope& scope, const Syntax& form, Condition condition) {
  for_each_expression(condition, [&](const Expression& part) {
    if (part.kind == Expression::Kind::duration)
      scope.refuse(form, "?duration under 'over all' in a preference or in the condition of an effect");
  });
  return {.kind = Condition::Kind::over_all, .children = {std::move(condition)}};
}

/// One part of a condition, with its timing, and perhaps a preference inside or around that.
void read_timed_part(Scope& scope, const Syntax& form, DurativeAction& action) {
  const bool is_preferred = is_preference(scope, form);
  const auto [id, part] = is_preferred ? read_preference(scope, form) : std::pair(PreferenceId{}, &form);
  const std::optional<Timing> timing = timing_of(*part);
  if (!timing) scope.fail(*part, "a condition of a durative action needs 'at start', 'over all' or 'at end'");
  std::vector<StepPreference> preferences;
  Condition condition =
      read_condition(scope, part->items[2], {is_preferred ? nullptr : &preferences, scope.variables.size()});
  is_preferred ? preferences.push_back({id, {}, std::move(condition)})
               : append(action.*kConditions[index(*timing)], std::move(condition));
  for (StepPreference& preference : preferences) {
    if (timing == Timing::over_all) preference.condition = throughout(scope, form, preference.condition);
    (timing == Timing::at_start ? action.start_preferences : action.end_preferences)
        .push_back(std::move(preference));
  }
}

void read_conditional(Scope& scope, const Syntax& form, DurativeAction& action) {
  scope.expect_operands(form, 2);
  DurativeAction parts;
  read_timed_condition(scope, form.items[1], parts);
  read_timed_effect(scope, form.items[2], parts);
  if (!parts.start_preferences.empty() || !parts.end_preferences.empty())
    scope.fail(form.items[1], "a preference cannot be the condition of an effect");
  if (!(parts.at_end.children.empty() && parts.over_all.children.empty()) &&
      !(parts.start_effect.children.empty() && parts.continuous_effect.children.empty())) {
    scope.fail(form, fmt::format("an effect cannot depend on an '{}' condition that comes after it",
                                 parts.at_end.children.empty() ? "over all" : "at end"));
  }
  if (!parts.over_all.children.empty())
    parts.at_end.children.push_back(throughout(scope, form, parts.over_all));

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
  for (const auto list : {&DurativeAction::start_preferences, &DurativeAction::end_preferences}) {
    for (StepPreference& preference : parts.*list) {
      preference.variables.insert(preference.variables.begin(), variables.begin(), variables.end());
      (action.*list).push_back(std::move(preference));
    }
  }
  for (const auto member : members) {
    if ((parts.*member).children.empty()) continue;
    append(action.*member,
           Node{.kind = Node::Kind::forall, .children = {parts.*member}, .variables = variables});
  }
}

/// `effect` stands under `at start` or `at end`, and mentions #t.
[[noreturn]] void refuse_timed_rate(Scope& scope, const Syntax& effect, Timing timing) {
  const std::span<const Syntax> parts = effect.tail();
  const auto inner = std::ranges::find_if(parts, mentions_elapsed_time);
  if (!update_named(effect.head()) && inner != parts.end()) refuse_timed_rate(scope, *inner, timing);
  scope.fail(effect,
             fmt::format("a rate with #t acts for as long as the action lasts, so it cannot stand under "
                         "'{0}'; take it out of the ({0} ...), or use ?duration for #t to make the "
                         "whole change at once",
                         timing == Timing::at_start ? "at start" : "at end"));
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
    read_timed_part(scope, part, action);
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
    if (time != Timing::over_all && mentions_elapsed_time(part))
      refuse_timed_rate(scope, part.items[2], time);
    append(action.*kEffects[index(time)],
           read_effect(scope, timing ? part.items[2] : part,
                       time == Timing::over_all ? Change::continuous : Change::instantaneous));
  });
}

}  // namespace skua::pddl
