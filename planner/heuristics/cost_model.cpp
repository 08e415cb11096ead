#include "planner/heuristics/cost_model.h"

#include <cmath>

#include "planner/heuristics/value_bounds.h"

namespace skua::heuristics {
namespace {

double common_unit(double unit, double amount) {
  constexpr double kFinestUnit = 1e-4;
  constexpr double kRounding = 1e-9;
  while (unit >= kFinestUnit && std::abs(std::remainder(amount, unit)) > kRounding * unit) unit /= 10;
  return unit >= kFinestUnit ? unit : 0;
}

/// A lower bound on what some updates add to the cost, where the conditions hold.
struct LeastChange {
  double operator()(const std::vector<ground::NumericEffect>& updates,
                    std::initializer_list<ground::ConditionId> conditions) {
    double sum = 0;
    for (const auto& [target, update, value] : updates) {
      const auto weight = weights.find(target);
      if (weight == weights.end() || (weight->second == 0 && pddl::is_additive(update))) continue;
      const std::optional<double> constant = task.formulas.constant_value(value);
      if (!constant && !bounds) bounds.emplace(task);
      const pddl::Interval values = constant ? pddl::Interval::of(*constant) : bounds->of(value, conditions);
      const double factor = weight->second * pddl::apply(update, 0, 1);
      const double worst = factor > 0 ? values.low : values.high;
      // An operand that never has a value blocks its operator.
      const double least = values.empty() ? 0 : factor * worst;
      may_be_negative |= !pddl::is_additive(update) || !(least >= 0);
      if (pddl::is_additive(update) && std::isfinite(least)) sum += least;
      unit = constant ? common_unit(unit, least) : 0;
    }
    return sum;
  }

  const ground::Task& task;
  const Weights& weights;
  std::optional<ValueBounds> bounds = std::nullopt;
  bool may_be_negative = false;
  double unit = 1;
};

}  // namespace

CostModel::CostModel(const ground::Task& task)
    : actions_(task.actions.size(), task.cost || task.has_time ? 0 : 1) {
  if (!task.cost) {
    per_time_ = 1;
    is_time_alone_ = true;
    unit_ = task.has_time ? 0 : 1;
    return;
  }
  const std::optional<Weights> linear = linear_weights(task.formulas, *task.cost);
  Weights weights = linear.value_or(Weights{});
  if (task.clock && weights.contains(*task.clock)) per_time_ = weights[*task.clock];
  never_falls_ = linear && per_time_ >= 0;
  is_time_alone_ = per_time_ > 0 && weights.size() == 1;
  LeastChange least_change{task, weights};
  const auto least_of = [&](const ground::Operator& op) {
    double sum = 0;
    for (const ground::Effect& effect : op.effects) {
      const double change = least_change(effect.updates, {op.precondition, effect.condition});
      sum += effect.condition == ground::kTrue ? change : 0;
    }
    return sum;
  };
  for (const ground::ActionId id : task.actions.ids()) actions_[id] = least_of(task.actions[id]);
  for (const ground::Operator& event : task.events) least_of(event);
  for (const ground::Operator& timed : task.timed) least_of(timed);
  bool flows = task.has_time && per_time_ != 0;
  for (const ground::Process& process : task.processes) {
    const double rate = least_change(as_increases(process.rates), {process.condition});
    if (rate != 0) processes_[process.condition] += rate;
    flows |= rate != 0;
  }
  unit_ = flows ? 0 : least_change.unit;
  never_falls_ &= !least_change.may_be_negative;
  has_varying_changes_ = least_change.bounds.has_value();
}

double CostModel::least_per_time_under(ground::ConditionId condition) const {
  const auto found = processes_.find(condition);
  return found == processes_.end() ? 0 : found->second;
}

}  // namespace skua::heuristics
