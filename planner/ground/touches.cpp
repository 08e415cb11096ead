#include "planner/ground/touches.h"

#include <set>

#include "support/ranges.h"

namespace skua::ground {
namespace {

Touch::Mode twin_of(Touch::Mode mode) {
  return static_cast<Touch::Mode>(index(mode) + 1);
}

}  // namespace

TouchFinder::TouchFinder(const Task& task)
    : formulas_(task.formulas), bodies_(task.axioms.empty() ? 0 : task.facts.size()) {
  for (const Axiom& axiom : task.axioms) bodies_[axiom.head].push_back(axiom.body);
}

void TouchFinder::add(ConditionId id, Touch::Mode mode, Touches& touches) const {
  const Condition& condition = formulas_[id];
  if (condition.kind == Condition::Kind::all) {
    for (const ConditionId child : condition.children) add(child, mode, touches);
  } else if (condition.kind == Condition::Kind::literal && !is_derived(condition.fact)) {
    touches.push_back({variable_of(condition.fact), condition.positive ? mode : twin_of(mode)});
  } else {
    add_both_ways(id, mode, touches);
  }
}

void TouchFinder::add_both_ways(ConditionId condition, Touch::Mode mode, Touches& touches) const {
  std::set<FactId> unfolded;
  std::vector<ConditionId> open;
  const auto note = [&](ConditionId /*id*/, const Condition& leaf) {
    if (leaf.kind != Condition::Kind::literal) return add_reads(leaf.term, touches, mode);
    if (!is_derived(leaf.fact)) {
      touches.insert(touches.end(),
                     {{variable_of(leaf.fact), mode}, {variable_of(leaf.fact), twin_of(mode)}});
    } else if (unfolded.insert(leaf.fact).second) {
      append(open, bodies_[leaf.fact]);
    }
  };
  for (formulas_.for_each_leaf(condition, note); !open.empty();) {
    const ConditionId body = open.back();
    open.pop_back();
    formulas_.for_each_leaf(body, note);
  }
}

void TouchFinder::add_reads(ExpressionId expression, Touches& touches, Touch::Mode mode) const {
  if (formulas_.constant_value(expression)) return;
  for (const FluentId fluent : formulas_.fluents_in(expression))
    touches.insert(touches.end(), {{variable_of(fluent), mode}, {variable_of(fluent), twin_of(mode)}});
}

void TouchFinder::add(const Effect& effect, Touches& touches) const {
  if (effect.condition != kTrue) add_both_ways(effect.condition, Touch::Mode::needs_true, touches);
  for (const FactId fact : effect.adds) touches.push_back({variable_of(fact), Touch::Mode::adds});
  for (const FactId fact : effect.removes) touches.push_back({variable_of(fact), Touch::Mode::removes});
  for (const auto& [target, update, value] : effect.updates) {
    add_reads(value, touches);
    touches.push_back({variable_of(target), Touch::Mode::adds});
    if (!pddl::is_additive(update)) touches.push_back({variable_of(target), Touch::Mode::removes});
  }
}

Touches TouchFinder::of(const Operator& op) const {
  constexpr std::size_t kUsualCount = 8;
  Touches touches;
  touches.reserve(kUsualCount);
  add(op.precondition, Touch::Mode::needs_true, touches);
  for (const Effect& effect : op.effects) add(effect, touches);
  return touches;
}

std::size_t number_touches(const std::vector<Touches*>& lists) {
  constexpr Footprint::Variable kUnneeded = UINT32_MAX;
  std::vector<Footprint::Variable> numbers;
  std::vector<bool> is_written;
  for (const Touches* list : lists) {
    for (const Touch& touch : *list) {
      if (touch.variable >= is_written.size()) is_written.resize(2 * std::size_t{touch.variable} + 1);
      if (touch.writes()) is_written[touch.variable] = true;
    }
  }
  numbers.assign(is_written.size(), kUnneeded);
  Footprint::Variable count = 0;
  for (const Touches* list : lists) {
    for (const Touch& touch : *list) {
      if (!touch.writes() && is_written[touch.variable] && numbers[touch.variable] == kUnneeded)
        numbers[touch.variable] = count++;
    }
  }
  for (Touches* list : lists) {
    for (Touch& touch : *list) touch.variable = numbers[touch.variable];
    std::erase_if(*list, [](const Touch& touch) { return touch.variable == kUnneeded; });
    sort_unique(*list);
  }
  return count;
}

}  // namespace skua::ground
