#include "planner/lower/monitor.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/traversal.h"

namespace skua::lower {
namespace {

using Terms = std::vector<pddl::Term>;

/// Visits the arguments of each change in the effect with those of each use of its symbol in the condition.
template <class Visit>
void for_each_touch(const Effect& effect, const Condition& condition, const pddl::Task& task,
                    const Visit& visit) {
  pddl::for_each_part(effect, [&](const Effect& change) {
    const bool is_of_fact = change.kind == Effect::Kind::add || change.kind == Effect::Kind::remove;
    if (!is_of_fact && change.kind != Effect::Kind::update) return;
    pddl::for_each_part(condition, [&](const Condition& use) {
      if (use.kind != Condition::Kind::atom) return;
      if (std::ranges::count(task.domain.axioms, use.atom.symbol, &pddl::Axiom::predicate) > 0)
        visit(Terms{}, Terms{});
      if (is_of_fact && use.atom.symbol == change.atom.symbol)
        visit(change.atom.arguments, use.atom.arguments);
    });
    if (is_of_fact) return;
    pddl::for_each_expression(condition, [&](const Expression& use) {
      if (use.kind == Expression::Kind::fluent && use.fluent.symbol == change.target.symbol)
        visit(change.target.arguments, use.fluent.arguments);
    });
  });
}

/// For which bindings of the parameters, and then of the monitor's variables, the effect concerns the
/// monitor. The grounder decides this, so that a ground action carries only the monitors that it can change.
Condition concern(const Effect& effect, std::size_t parameters, const Monitor& monitor,
                  const pddl::Task& task) {
  Condition cases = any_of({});
  const auto add_case = [&](const Terms& changed, const Terms& used) {
    Condition alike;
    for (std::size_t i = 0; i < changed.size(); ++i) {
      const bool is_quantified = (changed[i].is_variable() && changed[i].index >= parameters) ||
                                 (used[i].is_variable() && used[i].index >= monitor.variables.size());
      if (is_quantified) continue;
      const pddl::Term shifted = used[i].is_variable() ? variable_at(used[i].index + parameters) : used[i];
      alike.children.push_back({.kind = Condition::Kind::same_object, .atom = {{}, {changed[i], shifted}}});
    }
    if (std::ranges::count(cases.children, alike) == 0) cases.children.push_back(std::move(alike));
  };
  for (const Condition& condition : monitor.watched) for_each_touch(effect, condition, task, add_case);
  return cases;
}

void look_before(Effect& effect, std::size_t parameters, const std::vector<Monitor>& monitors,
                 const pddl::Task& task) {
  Effect looks;
  for (const Monitor& monitor : monitors) {
    Condition cases = concern(effect, parameters, monitor, task);
    if (cases.children.empty() || monitor.rules.empty()) continue;
    Effect rules;
    for (const auto& [condition, change] : monitor.rules) rules.children.push_back(when(condition, change));
    pddl::shift_variables(rules, 0, parameters);
    looks.children.push_back(for_all(monitor.variables, when(std::move(cases), std::move(rules))));
  }
  if (!looks.children.empty()) conjoin(effect, std::move(looks));
}

}  // namespace

bool may_change(const Effect& effect, const Condition& condition, const pddl::Task& task) {
  bool may = false;
  for_each_touch(effect, condition, task,
                 [&](const Terms& /*changed*/, const Terms& /*used*/) { may = true; });
  return may;
}

void install(const std::vector<Monitor>& monitors, Watching watching, pddl::Task& task) {
  pddl::Domain& domain = task.domain;
  if (watching == Watching::by_actions) {
    for (pddl::Operator& action : domain.actions)
      look_before(action.effect, action.parameters.size(), monitors, task);
    for (pddl::DurativeAction& action : domain.durative_actions) {
      for (Effect* effect : {&action.start_effect, &action.end_effect})
        look_before(*effect, action.parameters.size(), monitors, task);
    }
    return;
  }
  // They are declared first, so that they see a state before the task's own events change it.
  std::vector<pddl::Operator> events;
  for (const Monitor& monitor : monitors) {
    for (const auto& [condition, effect] : monitor.rules)
      events.push_back(
          {{fmt::format("monitor {}", events.size()), monitor.variables, {}}, condition, effect});
  }
  domain.events.insert(domain.events.begin(), events.begin(), events.end());
}

}  // namespace skua::lower
