#include "planner/pieces/ledger.h"

#include <algorithm>

namespace skua::pieces {

Ledger::Ledger(const Survey& survey, double epsilon, const Budget& budget)
    : tables(survey.task),
      join(tables, budget),
      schedule(tables, epsilon),
      survey_(survey),
      filed_(survey.roles.size()) {
  file_new_atoms();
}

// An object of a large sort has few atoms.
void Ledger::file_new_atoms() {
  const auto peers = [&](ObjectId object) { return survey_.sorts[survey_.roles[object].sort].size(); };
  for (; filed_count_ < tables.size(); ++filed_count_) {
    const auto atom = static_cast<AtomId>(filed_count_);
    const lifted::Objects objects = tables.objects_of(atom);
    (objects.empty() ? unfiled_ : filed_[std::ranges::max(objects, {}, peers)]).push_back(atom);
  }
}

void Ledger::apply(const lifted::Schema& action, const std::vector<lifted::Effect>& effects) {
  struct Change {
    AtomId atom;
    pddl::Update update;
    double operand;
  };
  std::vector<AtomId> removes;
  std::vector<Change> changes;
  for (const lifted::Effect& effect : effects) {
    join.for_each(action, effect.condition, 0, effect.condition.own, [&] {
      for (const lifted::Pattern& fact : effect.removes) removes.push_back(tables.intern(fact, join.binding));
      for (const lifted::Pattern& fact : effect.adds)
        changes.push_back({tables.intern(fact, join.binding), pddl::Update::assign, 1});
      for (const auto& [target, update, value] : effect.updates)
        changes.push_back({tables.intern(target, join.binding), update, join.evaluate(value)});
      return true;
    });
  }
  for (const AtomId fact : removes) tables.set(fact, 0);
  for (const auto& [atom, update, operand] : changes)
    tables.set(atom, pddl::apply(update, tables.value(atom), operand));
}

bool Ledger::append(const pddl::Plan& plan) {
  const bool fits =
      schedule.append(plan, [&](const pddl::PlanStep& step, const lifted::Schema& action, bool is_start) {
        std::ranges::copy(step.arguments, join.binding.begin());
        join.duration = step.duration.value_or(0);
        if (is_start) apply(action, action.effects);
        if (!is_start || join.duration == 0) apply(action, action.end_effects);
      });
  file_new_atoms();
  return fits;
}

}  // namespace skua::pieces
