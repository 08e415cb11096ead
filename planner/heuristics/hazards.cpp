#include "planner/heuristics/hazards.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace skua::heuristics {
namespace {

/// The literals of the goal that nothing can make true.
std::set<std::pair<ground::FactId, bool>> irreplaceable_goals(const ground::Task& task) {
  std::set<std::pair<ground::FactId, bool>> literals;
  for (const ground::ConditionId id : task.formulas.conjuncts(task.goal)) {
    const ground::Condition& part = task.formulas[id];
    if (part.kind == ground::Condition::Kind::literal) literals.emplace(part.fact, part.positive);
  }
  ground::Task::for_each_operator(task, [&](const ground::Operator& op) {
    for (const ground::Effect& effect : op.effects) {
      for (const ground::FactId fact : effect.adds) literals.erase({fact, true});
      for (const ground::FactId fact : effect.removes) literals.erase({fact, false});
    }
  });
  return literals;
}

std::vector<bool> find_fatal_events(const ground::Task& task) {
  const auto goals = irreplaceable_goals(task);
  const auto spoils_goal = [&](const ground::Effect& effect) {
    return std::ranges::any_of(effect.removes,
                               [&](ground::FactId fact) {
                                 return goals.contains({fact, true});
                               }) ||
           std::ranges::any_of(effect.adds, [&](ground::FactId fact) {
             return goals.contains({fact, false});
           });
  };
  std::vector<bool> is_fatal;
  for (const ground::Operator& event : task.events)
    is_fatal.push_back(std::ranges::any_of(event.effects, spoils_goal));
  return is_fatal;
}

}  // namespace

ground::Task Hazards::without_walls(const ground::Task& task) {
  const std::vector<bool> is_fatal = find_fatal_events(task);
  ground::Task open = task;
  open.constraint = ground::kTrue;
  open.events = {};
  for (const ground::EventId id : task.events.ids()) {
    if (!is_fatal[index(id)]) open.events.add(task.events[id]);
  }
  return open;
}

Hazards::Hazards(const dynamics::CompiledTask& task) : task_(task), machine_(task.code, task.layout) {
  const std::vector<bool> is_fatal = find_fatal_events(task.source);
  for (const ground::EventId id : task.source.events.ids()) {
    if (is_fatal[index(id)]) walls_.push_back({task.source.events[id].precondition, true});
  }
  for (const ground::ConditionId part : task.source.formulas.conjuncts(task.source.constraint)) {
    if (part != ground::kTrue) walls_.push_back({part, false});
  }
}

double Hazards::robustness(ground::ConditionId id) {
  using Kind = ground::Condition::Kind;
  const ground::Condition& condition = task_.source.formulas[id];
  if (condition.kind == Kind::comparison) {
    const dynamics::Range& range = task_.code.range_of(id);
    const double value = machine_.evaluate(range.term);
    return std::min(value - range.low, range.high - value);
  }
  double result = std::nan("");
  for (const ground::ConditionId child : condition.children)
    result = condition.kind == Kind::all ? std::fmin(result, robustness(child))
                                         : std::fmax(result, robustness(child));
  return result;
}

double Hazards::danger(dynamics::StateView state) {
  if (walls_.empty()) return 0;
  machine_.load(state.words());
  double sum = 0;
  for (Wall& wall : walls_) {
    const double margin = wall.is_fatal_when ? -robustness(wall.condition) : robustness(wall.condition);
    if (!std::isfinite(margin)) continue;
    wall.widest = std::max(wall.widest, std::abs(margin));
    if (wall.scale == 0) wall.scale = wall.widest;
    const double share = wall.scale > 0 ? std::max(0.0, 1 - margin / wall.scale) : 1;
    sum += share * share;
  }
  return sum;
}

double Hazards::harm(dynamics::StateView state) {
  machine_.load(state.words());
  double sum = 0;
  for (const Wall& wall : walls_) {
    if (machine_.holds(wall.condition) != wall.is_fatal_when) continue;
    sum += 1 + (wall.scale > 0 ? std::fmin(std::abs(robustness(wall.condition)) / wall.scale, 4) : 0);
  }
  return sum;
}

void Hazards::calibrate() {
  for (Wall& wall : walls_) wall.scale = wall.widest;
}

}  // namespace skua::heuristics
