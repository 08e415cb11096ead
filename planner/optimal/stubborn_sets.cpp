#include "planner/optimal/stubborn_sets.h"

#include <cassert>

#include "support/ranges.h"

namespace skua::optimal {

StubbornSets::Trend StubbornSets::trend_of(FluentId fluent, bool rises) const {
  return static_cast<Trend>(task_.literal_count() + 2 * index(fluent) + (rises ? 0 : 1));
}

std::vector<StubbornSets::Trend> StubbornSets::wanted_by(ConditionId condition) const {
  using Kind = ground::Condition::Kind;
  using pddl::Comparison;
  const ground::Formulas& formulas = task_.source.formulas;
  std::vector<Trend> trends;
  formulas.for_each_leaf(condition, [&](ConditionId /*id*/, const ground::Condition& leaf) {
    if (leaf.kind == Kind::literal) return trends.push_back(trend_of(literal_of(leaf.fact, leaf.positive)));
    const bool has_direction = leaf.kind == Kind::comparison && leaf.comparison != Comparison::equal;
    if (const auto term = has_direction ? linear_form(formulas, leaf.term) : std::nullopt) {
      // A weight of 0 waits for a first value, and an assignment has both trends.
      for (const auto& [fluent, weight] : term->weights)
        trends.push_back(trend_of(fluent, (weight > 0) == (leaf.comparison > Comparison::equal)));
      return;
    }
    for (const FluentId fluent : formulas.fluents_in(leaf.term))
      trends.insert(trends.end(), {trend_of(fluent, true), trend_of(fluent, false)});
  });
  return trends;
}

// An update that does not add counts as reading its target, since it commutes with no other.
std::vector<StubbornSets::Trend> StubbornSets::read_by_effects(const ground::Operator& action) const {
  std::vector<Trend> trends;
  for (const ground::Effect& effect : action.effects) {
    append(trends, wanted_by(effect.condition));
    for (const ground::NumericEffect& update : effect.updates) {
      for (const FluentId fluent : task_.source.formulas.fluents_in(update.value))
        trends.push_back(trend_of(fluent, true));
      if (!pddl::is_additive(update.update)) trends.push_back(trend_of(update.target, true));
    }
  }
  for (const Trend trend : std::vector(trends)) trends.push_back(opposite_of(trend));
  return trends;
}

std::vector<StubbornSets::Trend> StubbornSets::made_by(ActionId id) const {
  const Step& step = task_.steps[id];
  std::vector<Trend> trends;
  for (const Literal literal : step.sets) trends.push_back(trend_of(literal));
  for (const Literal literal : step.may_set) trends.push_back(trend_of(literal));
  for (const Change& change : step.changes) {
    if (change.amount.high > 0) trends.push_back(trend_of(change.fluent, true));
    if (change.amount.low < 0) trends.push_back(trend_of(change.fluent, false));
  }
  for (const ground::Effect& effect : task_.source.actions[id].effects) {
    for (const ground::NumericEffect& update : effect.updates) {
      if (!pddl::is_additive(update.update))
        trends.insert(trends.end(), {trend_of(update.target, true), trend_of(update.target, false)});
    }
  }
  sort_unique(trends);
  return trends;
}

StubbornSets::StubbornSets(const StepTask& task, Work& work)
    : task_(task),
      work_(work),
      group_in_(2 * (task.literal_count() + 2 * task.source.fluents.size())),
      step_in_(task.steps.size()),
      applies_in_(task.steps.size()) {
  assert(can_hold(task.source) && "two steps bear on each other only by what they read and write");
  Lists<Group, ActionId>::Entries members;
  Lists<ActionId, Group>::Entries rivals;
  for (const ActionId id : task.steps.ids()) {
    if (task.steps[id].is_useless) continue;
    const ground::Operator& action = task.source.actions[id];
    for (const Trend trend : made_by(id)) {
      members.emplace_back(makers_of(trend), id);
      rivals.emplace_back(id, wanters_of(opposite_of(trend)));
      if (index(trend) < task.literal_count()) rivals.emplace_back(id, makers_of(opposite_of(trend)));
    }
    std::vector<Trend> wanted = read_by_effects(action);
    for (const Trend trend : wanted) rivals.emplace_back(id, makers_of(trend));
    append(wanted, wanted_by(action.precondition));
    sort_unique(wanted);
    for (const Trend trend : wanted) members.emplace_back(wanters_of(trend), id);
  }
  members_ = {group_in_.size(), members};
  rivals_ = {task.steps.size(), rivals};
  work_ += 8 * task.size;
}

void StubbornSets::include(Group group) {
  if (std::exchange(group_in_[group], round_) == round_) return;
  for (const ActionId id : members_[group]) {
    if (std::exchange(step_in_[id], round_) != round_) pending_.push_back(id);
  }
  work_ += 1 + members_[group].size() / 4;
}

void StubbornSets::include_enablers(const Needs& needs, ConditionId whole, StateView state) {
  std::optional<Group> first;
  for (const Literal literal : needs.literals) {
    if (holds(literal, state)) continue;
    const Group makers = makers_of(trend_of(literal));
    if (group_in_[makers] == round_) return;
    if (!first) first = makers;
  }
  if (first) return include(*first);
  for (const Threshold& threshold : needs.thresholds) {
    if (threshold.nonlinear || task_.is_met(threshold, state)) continue;
    for (const auto& [fluent, weight] : threshold.weights) include(makers_of(trend_of(fluent, weight > 0)));
    return;
  }
  const std::vector<Trend> wanted = wanted_by(whole);
  work_ += 20 * wanted.size();
  for (const Trend trend : wanted) include(makers_of(trend));
}

void StubbornSets::prune(StateView state, std::vector<ActionId>& actions) {
  ++round_;
  for (const ActionId id : actions) applies_in_[id] = round_;
  pending_.clear();
  include_enablers(task_.goal, task_.source.goal, state);
  std::size_t included = 0;
  for (std::size_t i = 0; i < pending_.size(); ++i) {
    const ActionId id = pending_[i];
    work_ += 2;
    if (applies_in_[id] != round_) {
      include_enablers(task_.steps[id].needs, task_.source.actions[id].precondition, state);
      continue;
    }
    if (++included == actions.size()) return;
    for (const Group group : rivals_[id]) include(group);
  }
  std::erase_if(actions, [&](ActionId id) { return step_in_[id] != round_; });
}

}  // namespace skua::optimal
