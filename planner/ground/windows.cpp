#include "planner/ground/windows.h"

namespace skua::ground {

WindowFinder::WindowFinder(Task& task, const SnapPairs& pairs) : task_(task) {
  for (const TimedOperator& timed : task.timed) {
    for (const Effect& effect : timed.effects) {
      for (const FactId fact : effect.removes) {
        if (std::ranges::count(effect.adds, fact) == 0) changes_[fact].emplace_back(timed.time, false);
      }
      for (const FactId fact : effect.adds) changes_[fact].emplace_back(timed.time, true);
    }
  }
  if (changes_.empty()) return;
  for (const ConditionId condition : {task.goal, task.constraint}) rule_out(condition);
  for (const Axiom& axiom : task.axioms) rule_out(axiom.body);
  for (const Operator& action : task.actions) rule_out(action);
  for (const SnapPair& pair : pairs.all) {
    rule_out(pair.start);
    rule_out(pair.end);
    rule_out_unless_plain(pair.invariant);
  }
  for (TimedOperator& timed : task.timed) {
    for (Effect& effect : timed.effects) {
      for (auto* facts : {&effect.adds, &effect.removes})
        std::erase_if(*facts, [&](FactId fact) { return changes_.contains(fact); });
    }
    std::erase_if(timed.effects, [](const Effect& effect) { return effect.empty(); });
  }
  std::erase_if(task.timed, [](const TimedOperator& timed) { return timed.effects.empty(); });
}

void WindowFinder::rule_out(ConditionId condition) {
  task_.formulas.for_each_leaf(condition, [&](ConditionId /*id*/, const Condition& leaf) {
    if (leaf.kind == Condition::Kind::literal) changes_.erase(leaf.fact);
  });
}

void WindowFinder::rule_out_unless_plain(ConditionId condition) {
  for (const ConditionId part : task_.formulas.conjuncts(condition)) {
    if (task_.formulas[part].kind != Condition::Kind::literal) rule_out(part);
  }
}

void WindowFinder::rule_out(const Operator& action) {
  rule_out_unless_plain(action.precondition);
  for (const Effect& effect : action.effects) {
    rule_out(effect.condition);
    for (const auto* facts : {&effect.adds, &effect.removes}) {
      for (const FactId fact : *facts) changes_.erase(fact);
    }
  }
}

WindowsId WindowFinder::windows_of(FactId fact, bool positive) {
  const auto [entry, is_new] = ids_.try_emplace({fact, positive});
  if (!is_new) return entry->second;
  constexpr double kForEver = std::numeric_limits<double>::infinity();
  std::vector<Window> windows;
  bool is_open = task_.facts[fact].initially == positive;
  if (is_open) windows.push_back({-kForEver, kForEver});
  for (const auto& [time, truth] : changes_[fact]) {
    if (is_open == (truth == positive)) continue;
    is_open = !is_open;
    if (is_open) {
      windows.push_back({time, kForEver});
    } else {
      windows.back().closes = time;
    }
  }
  return entry->second = task_.windows.add(std::move(windows));
}

void WindowFinder::extract(ConditionId& condition, WindowNeed::When when, std::vector<WindowNeed>& needs) {
  if (changes_.empty()) return;
  std::vector<ConditionId> rest;
  for (const ConditionId id : task_.formulas.conjuncts(condition)) {
    const Condition& part = task_.formulas[id];
    if (part.kind != Condition::Kind::literal || !changes_.contains(part.fact)) {
      rest.push_back(id);
      continue;
    }
    needs.push_back({windows_of(part.fact, part.positive), when});
    if (task_.windows[needs.back().windows].empty()) rest.push_back(kFalse);
  }
  condition = task_.formulas.all(rest);
}

}  // namespace skua::ground
