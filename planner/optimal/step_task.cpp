#include "planner/optimal/step_task.h"

#include <cassert>

#include "planner/heuristics/cost_model.h"
#include "support/ranges.h"

namespace skua::optimal {
namespace {

Needs needs_of(const StepTask& task, ConditionId condition) {
  Needs needs{{}, task.numbers.thresholds_in(condition)};
  for (const ConditionId id : task.source.formulas.conjuncts(condition)) {
    const ground::Condition& part = task.source.formulas[id];
    if (part.kind == ground::Condition::Kind::literal && !task.is_derived[part.fact])
      needs.literals.push_back(literal_of(part.fact, part.positive));
  }
  sort_unique(needs.literals);
  return needs;
}

void note_facts(const ground::Operator& action, Step& step) {
  std::vector<Literal> certain;
  std::vector<Literal> possible;
  for (const ground::Effect& effect : action.effects) {
    const std::size_t first = possible.size();
    for (const FactId fact : effect.adds) possible.push_back(literal_of(fact));
    for (const FactId fact : effect.removes) possible.push_back(literal_of(fact, false));
    if (effect.condition == ground::kTrue) append(certain, std::span(possible).subspan(first));
  }
  sort_unique(certain);
  sort_unique(possible);
  for (const Literal literal : possible) {
    // Adding wins over deleting.
    const auto is_undone_by = [&](const std::vector<Literal>& others) {
      return !is_positive(literal) && std::ranges::binary_search(others, negation_of(literal));
    };
    if (is_undone_by(certain)) continue;
    if (!std::ranges::binary_search(certain, literal) || is_undone_by(possible)) {
      step.may_set.push_back(literal);
    } else if (!step.needs.has(literal)) {
      step.sets.push_back(literal);
    }
  }
}

}  // namespace

std::vector<Literal> Step::outcome() const {
  std::vector<Literal> after = sets;
  for (const Literal literal : needs.literals) {
    if (!std::ranges::binary_search(sets, negation_of(literal)) &&
        !std::ranges::binary_search(may_set, negation_of(literal)))
      after.push_back(literal);
  }
  return after;
}

bool StepTask::can_hold(const ground::Task& task) {
  if (task.has_time || !task.timings.empty() || !task.events.empty()) return false;
  if (!task.cost) return true;
  const std::optional<Linear> cost = linear_form(task.formulas, *task.cost);
  return cost && std::ranges::none_of(cost->weights, [&](const auto& entry) {
           return std::isnan(task.fluents[entry.first].initially);
         });
}

StepTask::StepTask(const ground::Task& task, const Budget& budget)
    : source(task), numbers(task, budget), is_derived(task.facts.size()) {
  const heuristics::CostModel costs(task);
  assert(!task.has_time && task.events.empty() && "only actions happen");
  cost_unit = costs.unit();
  for (const ground::Axiom& axiom : task.axioms) is_derived[axiom.head] = true;
  goal = needs_of(*this, task.goal);
  BudgetPoller poller(budget);
  Lists<FluentId, ActionId>::Entries changed;
  for (const ActionId id : task.actions.ids()) {
    poller.tick();
    Step step;
    step.least_cost = costs.least_of(id);
    step.needs = needs_of(*this, task.actions[id].precondition);
    step.changes = numbers.changes_of(task.actions[id], step.needs.thresholds);
    note_facts(task.actions[id], step);
    for (const Change& change : step.changes) changed.emplace_back(change.fluent, id);
    size += 1 + step.needs.literals.size() + step.needs.thresholds.size() + step.sets.size() +
            step.may_set.size() + step.changes.size();
    steps.add(std::move(step));
  }
  changers = {task.fluents.size(), changed};
}

double StepTask::rounded_up(double cost) const {
  // An estimate may be too high by the rounding of its sums, which must not count as another unit.
  constexpr double kRounding = 1e-6;
  constexpr double kRelativeRounding = 1e-9;
  if (cost_unit == 0) return cost;
  return std::ceil(cost / cost_unit * (1 - kRelativeRounding) - kRounding) * cost_unit;
}

std::vector<ActionId> StepTask::steps_bearing_on(const Threshold& threshold) const {
  std::vector<ActionId> found;
  for (const auto& [fluent, weight] : threshold.weights) append(found, changers[fluent]);
  sort_unique(found);
  std::erase_if(found, [&](ActionId id) { return steps[id].is_useless; });
  return found;
}

}  // namespace skua::optimal
