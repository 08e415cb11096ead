#include "planner/lower/penalties.h"

namespace skua::lower {
namespace {}  // namespace

Penalties::Penalties(pddl::Task& task) : task_(task) {
  if (task.problem.metric) count_in(task.problem.metric->value);
  // No file can bound the violations in its goal, but a task that is built in code may.
  count_in(task.problem.goal);
  for (pddl::Operator& action : task.domain.actions) charge_steps(action.preferences, action.effect);
  for (pddl::DurativeAction& action : task.domain.durative_actions) {
    charge_steps(action.start_preferences, action.start_effect);
    charge_steps(action.end_preferences, action.end_effect);
  }
}

void Penalties::count_in(Expression& expression) {
  for (Expression& operand : expression.operands) count_in(operand);
  if (expression.kind != Expression::Kind::violations) return;
  const auto [counter, is_new] = counters_.try_emplace(expression.preference);
  if (is_new) {
    counter->second = new_number(task_, "violations");
    task_.problem.values.push_back({counter->second, 0});
  }
  expression = value_of(counter->second);
}

void Penalties::count_in(Condition& condition) {
  for (Condition& child : condition.children) count_in(child);
  for (Expression& side : condition.sides) count_in(side);
}

void Penalties::charge_steps(std::vector<pddl::StepPreference>& preferences, Effect& effect) const {
  for (const auto& [id, variables, condition] : std::exchange(preferences, {})) {
    if (counts(id)) conjoin(effect, for_all(variables, when(fails(condition), counting(counters_.at(id)))));
  }
}

// The goal names each preference beside its payment, so that a heuristic can weigh the one against the other.
void Penalties::charge(pddl::PreferenceId id, const pddl::Variables& parameters, const Condition& kept) {
  const pddl::Atom paid = new_flag(task_, "paid", parameters);
  payments_.children.push_back(
      for_all(parameters, when(fails(kept), together({counting(counters_.at(id)), adding(paid)}))));
  settled_.push_back(for_all(parameters, any_of({kept, pddl::literal(paid)})));
}

void Penalties::finish() {
  if (settled_.empty()) return;
  pddl::Domain& domain = task_.domain;
  const pddl::Atom open = new_flag(task_, "plan open");
  task_.problem.facts.push_back(open);
  for (auto* operators : {&domain.actions, &domain.events, &domain.processes}) {
    for (pddl::Operator& op : *operators) conjoin(op.precondition, pddl::literal(open));
  }
  for (pddl::DurativeAction& action : domain.durative_actions) {
    conjoin(action.at_start, pddl::literal(open));
    conjoin(action.at_end, pddl::literal(open));
  }
  conjoin(payments_, removing(open));
  domain.actions.push_back({{std::string(kFinishName), {}, {}},
                            all_of({pddl::literal(open), task_.problem.goal}),
                            std::move(payments_)});
  conjoin(task_.problem.goal, pddl::literal(open, false));
  for (Condition& part : settled_) conjoin(task_.problem.goal, std::move(part));
}

}  // namespace skua::lower
