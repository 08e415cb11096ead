#include "planner/heuristics/implications.h"

#include <algorithm>

#include "planner/heuristics/linear.h"
#include "support/ranges.h"

namespace skua::heuristics {

using ground::Condition;
using ground::ConditionId;
using ground::ExpressionId;
using pddl::Comparison;
using pddl::Operation;

Implications::Implications(const ground::Task& task, ground::Formulas& formulas, const Budget& budget)
    : task_(task), formulas_(formulas), poller_(budget), flows_of_(task.fluents.size()) {
  merge_processes();
  find_limits();
  find_undoers();
}

// Processes with one condition always run together, so only their net effect counts.
void Implications::merge_processes() {
  for (const ground::Process& process : task_.processes)
    append(flows[process.condition], as_increases(process.rates));
  for (const auto& [condition, increases] : flows) {
    for (const ground::NumericEffect& increase : increases) flows_of_[increase.target].push_back(&increases);
  }
}

/// Whether the event spoils the goal for good, so that no plan may let it fire.
bool Implications::is_fatal(const ground::Operator& event, const IdVector<ground::FactId, bool>& removable) {
  const std::vector<ConditionId> goals = formulas_.conjuncts(task_.goal);
  return std::ranges::any_of(event.effects, [&](const ground::Effect& effect) {
    return effect.condition == ground::kTrue && std::ranges::any_of(effect.adds, [&](ground::FactId fact) {
             return !removable[fact] && std::ranges::binary_search(goals, formulas_.literal(fact, false));
           });
  });
}

/// The comparisons that hold throughout every plan.
void Implications::find_limits() {
  for (const ConditionId id : formulas_.conjuncts(task_.constraint)) {
    if (formulas_[id].kind == Condition::Kind::comparison) limits_.push_back(id);
  }
  IdVector<ground::FactId, bool> removable(task_.facts.size());
  ground::Task::for_each_operator(task_, [&](const ground::Operator& op) {
    for (const ground::Effect& effect : op.effects) {
      for (const ground::FactId fact : effect.removes) removable[fact] = true;
    }
  });
  for (const ground::Operator& event : task_.events) {
    const Condition trigger = formulas_[event.precondition];
    const std::optional<Comparison> safe = pddl::opposite(trigger.comparison);
    if (trigger.kind != Condition::Kind::comparison || !safe || !is_fatal(event, removable)) continue;
    if (std::ranges::none_of(formulas_.fluents_in(trigger.term), [&](ground::FluentId fluent) {
          return std::isnan(task_.fluents[fluent].initially);
        })) {
      limits_.push_back(
          formulas_.compare(*safe, trigger.term, formulas_.constant(trigger.bound), {trigger.tolerance}));
    }
  }
}

double Implications::constant_rate(ExpressionId term, const std::vector<ground::NumericEffect>& flow) {
  return formulas_
      .constant_value(net_change(formulas_, linear_weights(formulas_, term).value_or(Weights{}), flow))
      .value_or(0);
}

/// Where the flow that runs a timer up also drains a quantity towards a limit, enough must be on hand for
/// the time that remains. This is implied when the timer is up, and makes a shortfall visible long before
/// it bites.
void Implications::add_reserves(const Condition& timer, const std::vector<ConditionId>& limits,
                                std::vector<ConditionId>& parts) {
  for (const std::vector<ground::NumericEffect>* flow : flows_of_[formulas_[timer.term].fluent]) {
    const double pace = constant_rate(timer.term, *flow);
    for (const ConditionId id : limits) {
      poller_.tick();
      const Condition limit = formulas_[id];
      if (pace <= 0 || limit.kind != Condition::Kind::comparison || limit.term == timer.term) continue;
      const double drain = constant_rate(limit.term, *flow) / pace;
      if (limit.comparison > Comparison::equal ? drain >= 0
                                               : limit.comparison == Comparison::equal || drain <= 0)
        continue;
      const ExpressionId remaining =
          formulas_.apply(Operation::subtract, formulas_.constant(timer.bound), timer.term);
      const ExpressionId at_end =
          formulas_.apply(Operation::add, limit.term,
                          formulas_.apply(Operation::multiply, formulas_.constant(drain), remaining));
      parts.push_back(formulas_.compare(pddl::closure(limit.comparison), at_end,
                                        formulas_.constant(limit.bound),
                                        {limit.tolerance + std::abs(drain) * timer.tolerance}));
    }
  }
}

void Implications::find_undoers() {
  for (const ground::Operator& timed : task_.timed) append(undone_by_timed_, undone_by(timed));
  for (const ground::Operator& action : task_.actions) {
    if (action.role != ground::Operator::Role::end) continue;
    for (const ConditionId literal : undone_by(action)) ++ends_undoing_[literal];
    for (const ConditionId part : formulas_.conjuncts(task_.activities[action.activity].invariant))
      ++ends_needing_[part];
  }
  sort_unique(undone_by_timed_);
}

std::vector<ConditionId> Implications::undone_by(const ground::Operator& op) {
  std::vector<ConditionId> literals;
  for (const ground::Effect& effect : op.effects) {
    for (const ground::FactId fact : effect.removes) literals.push_back(formulas_.literal(fact, true));
    for (const ground::FactId fact : effect.adds) literals.push_back(formulas_.literal(fact, false));
  }
  sort_unique(literals);
  return literals;
}

// Another action of the same instant may have undone an invariant, but then the end could have come first.
// That fails only after a timed effect, and among ends that undo each other's invariants.
std::vector<ConditionId> Implications::literals_held_at(const ground::Operator& end) {
  std::vector<ConditionId> held = formulas_.conjuncts(task_.activities[end.activity].invariant);
  const std::vector<ConditionId> undone = undone_by(end);
  const bool undoes_another = std::ranges::any_of(undone, [&](ConditionId literal) {
    return ends_needing_[literal] > std::ranges::count(held, literal);
  });
  std::erase_if(held, [&](ConditionId part) {
    return formulas_[part].kind != Condition::Kind::literal ||
           std::ranges::binary_search(undone_by_timed_, part) ||
           (undoes_another && ends_undoing_[part] > std::ranges::count(undone, part));
  });
  return held;
}

ConditionId Implications::strengthened(const ground::Operator& action) {
  std::vector<ConditionId> limits = limits_;
  if (action.role == ground::Operator::Role::end)
    append(limits, formulas_.conjuncts(task_.activities[action.activity].invariant));
  if (limits.empty()) return action.precondition;
  std::vector<ConditionId> parts{action.precondition};
  if (action.role == ground::Operator::Role::end) append(parts, literals_held_at(action));
  for (const ConditionId id : formulas_.conjuncts(action.precondition)) {
    const Condition part = formulas_[id];
    const bool is_timer = part.kind == Condition::Kind::comparison && part.comparison >= Comparison::equal &&
                          formulas_[part.term].kind == ground::Expression::Kind::fluent;
    if (is_timer && part.bound > 0) add_reserves(part, limits, parts);
  }
  return formulas_.all(parts);
}

}  // namespace skua::heuristics
