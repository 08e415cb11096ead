#include "planner/pddl/undefined_values.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/traversal.h"
#include "planner/pddl/universe.h"
#include "planner/pddl/usage.h"

namespace skua::pddl {
namespace {

Condition has_value(Expression expression) {
  return {.kind = Condition::Kind::has_value, .sides = {std::move(expression)}};
}

/// The uses of one function that some effect assigns, but that starts without a value.
class EarlyUses {
 public:
  EarlyUses(Task& task, const Usage& usage, FunctionId function, Diagnostics& diagnostics)
      : task_(task),
        usage_(usage),
        function_(function),
        diagnostics_(diagnostics),
        is_lenient_(task.dialect == Dialect::lenient),
        may_hold_(task.domain.predicates.size()) {}

  void treat() {
    find_early_facts();
    Domain& domain = task_.domain;
    for (auto* operators : {&domain.actions, &domain.events, &domain.processes}) {
      for (Operator& op : *operators) {
        if (!can_start(op.precondition)) continue;
        treat(op.precondition, op);
        // An operator that waits for a value is right to be blocked until there is one.
        if (!needs_value(op.precondition)) treat(op.effect, op);
      }
    }
    for (DurativeAction& action : domain.durative_actions) {
      if (!can_start(action.at_start) || assigns(action.start_effect)) continue;
      for (Condition* condition : {&action.at_start, &action.over_all, &action.at_end})
        treat(*condition, action);
      if (needs_value(action.at_start)) continue;
      for (Effect* effect : {&action.start_effect, &action.continuous_effect, &action.end_effect})
        treat(*effect, action);
    }
  }

 private:
  bool is_the_function(const Expression& expression) const {
    return expression.kind == Expression::Kind::fluent && expression.fluent.symbol == function_;
  }

  bool assigns(const Effect& effect) const {
    bool found = false;
    for_each_part(effect, [&](const Effect& part) {
      found |= part.kind == Effect::Kind::update && part.update == Update::assign &&
               part.target.symbol == function_;
    });
    return found;
  }

  bool needs_value(const Condition& condition) const {
    bool found = false;
    for (const Condition* part : conjuncts_of(condition)) {
      if (part->kind == Condition::Kind::comparison)
        for_each_expression(*part, [&](const Expression& side) { found |= is_the_function(side); });
    }
    return found;
  }

  bool can_start(const Condition& condition) const {
    return std::ranges::all_of(conjuncts_of(condition), [&](const Condition* part) {
      return part->kind != Condition::Kind::atom || may_hold_[part->atom.symbol] ||
             usage_.predicates[part->atom.symbol].derived;
    });
  }

  /// The predicates that can become true with the function still unassigned, going by names alone.
  void find_early_facts() {
    bool changed = false;
    const auto add = [&](const Effect& effect) {
      for_each_part(effect, [&](const Effect& part) {
        if (part.kind != Effect::Kind::add || may_hold_[part.atom.symbol]) return;
        may_hold_[part.atom.symbol] = true;
        changed = true;
      });
    };
    const auto take = [&](const Condition& condition, const Effect& effect) {
      const bool is_early = can_start(condition) && !needs_value(condition) && !assigns(effect);
      if (is_early) add(effect);
      return is_early;
    };
    for (const Atom& fact : task_.problem.facts) may_hold_[fact.symbol] = true;
    for (const TimedEffect& timed : task_.problem.timed_effects) add(timed.effect);
    do {
      changed = false;
      for (const auto* operators : {&task_.domain.actions, &task_.domain.events}) {
        for (const Operator& op : *operators) take(op.precondition, op.effect);
      }
      for (const DurativeAction& action : task_.domain.durative_actions) {
        if (take(action.at_start, action.start_effect)) take({}, action.end_effect);
      }
    } while (changed);
  }

  void warn(SourcePosition position, std::string_view use, std::string_view standard,
            std::string_view lenient) {
    const std::string& name = task_.domain.functions[function_].name;
    task_.rests_on_guess |= is_lenient_;
    diagnostics_.warning(
        task_.domain_file(), position,
        is_lenient_
            ? fmt::format("'{}' may be {} before it has a value; until it has one, {}", name, use, lenient)
            : fmt::format("'{}' may be {} before it has a value, and then {}; give "
                          "it an initial value, or use --lenient, under which {}",
                          name, use, standard, lenient));
  }

  void treat(Condition& condition, const Schema& schema) {
    if (condition.kind != Condition::Kind::negation) {
      for (Condition& child : condition.children) treat(child, schema);
      return;
    }
    const Condition& equality = condition.children.front();
    if (equality.kind != Condition::Kind::comparison || equality.comparison != Comparison::equal) return;
    std::optional<Expression> tested;
    for_each_expression(equality, [&](const Expression& part) {
      if (is_the_function(part)) tested = part;
    });
    if (!tested) return;
    warn(tested->position, "tested", fmt::format("even this negation fails, which blocks '{}'", schema.name),
         "it differs from every number");
    if (is_lenient_)
      condition = {.kind = Condition::Kind::disjunction,
                   .children = {condition, negation_of(has_value(*tested))}};
  }

  void treat(Effect& effect, const Schema& schema) {
    if (effect.kind == Effect::Kind::when) {
      if (!can_start(effect.condition)) return;
      treat(effect.condition, schema);
      if (needs_value(effect.condition)) return;
    }
    for (Effect& child : effect.children) treat(child, schema);
    const bool is_numeric = effect.kind == Effect::Kind::update || effect.kind == Effect::Kind::flow;
    if (!is_numeric || effect.update == Update::assign || effect.target.symbol != function_) return;
    // An action that cannot be taken yet is an ordinary thing; a process that does not run is not.
    if (is_lenient_ || effect.kind == Effect::Kind::flow)
      warn(schema.position, "changed", fmt::format("none of '{}' takes place", schema.name),
           "that one effect is left out");
    if (!is_lenient_) return;
    Condition defined = has_value({.kind = Expression::Kind::fluent, .fluent = effect.target});
    effect = {.kind = Effect::Kind::when, .children = {effect}, .condition = std::move(defined)};
  }

  Task& task_;
  const Usage& usage_;
  FunctionId function_;
  Diagnostics& diagnostics_;
  bool is_lenient_;
  IdVector<PredicateId, bool> may_hold_;
};

/// Whether anything but the metric reads the function. If not, it is a tally, for which 0 is no guess.
bool steers_plans(const Task& task, FunctionId function) {
  bool is_read = false;
  const auto note = [&](const Expression& part) {
    is_read |= part.kind == Expression::Kind::fluent && part.fluent.symbol == function;
  };
  for_each_condition(task, [&](const Condition& condition) { for_each_expression(condition, note); });
  for_each_effect(task, [&](const Effect& effect) { for_each_part(effect.value, note); });
  for (const DurativeAction& action : task.domain.durative_actions) {
    for (const DurationBound& bound : action.duration) for_each_part(bound.value, note);
  }
  return is_read;
}

}  // namespace

void treat_undefined_values(Task& task, const SourceFile& problem, Diagnostics& diagnostics) {
  const Usage usage(task);
  Universe universe(task);
  IdVector<FunctionId, double> given(task.domain.functions.size());
  for (const InitialValue& initial : task.problem.values) ++given[initial.fluent.symbol];
  for (const FunctionId function : given.ids()) {
    const FunctionUse& use = usage.functions[function];
    const Signature& signature = task.domain.functions[function];
    if (use.is_static() || task.is_object_fluent(function) ||
        given[function] >= universe.count_bindings(signature.parameters))
      continue;
    // Where only some objects lack a value, facts that names alone do not show usually guard it.
    if (use.assigned && (given[function] == 0 || task.dialect == Dialect::lenient))
      EarlyUses(task, usage, function, diagnostics).treat();
    if (!use.starts_at_zero()) continue;
    task.rests_on_guess |= steers_plans(task, function);
    diagnostics.warning(
        problem, task.problem.init_position,
        fmt::format("'{}' is increased or decreased but {}has no initial value, so it starts at 0",
                    signature.name, given[function] > 0 ? "for some objects " : ""));
  }
}

}  // namespace skua::pddl
