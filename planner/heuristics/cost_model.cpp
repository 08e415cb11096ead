#include "planner/heuristics/cost_model.h"

namespace skua::heuristics {

CostModel::CostModel(const ground::Task& task) : task_(task) {
  if (!task.cost) {
    per_time_ = 1;
    return;
  }
  const std::optional<Weights> weights = linear_weights(task.formulas, *task.cost);
  weights_ = weights.value_or(Weights{});
  if (task.clock && weights_.contains(*task.clock)) per_time_ = weights_[*task.clock];
  never_falls_ = weights && per_time_ >= 0;
  const auto note = [&](const std::vector<ground::NumericEffect>& updates) {
    for (const ground::NumericEffect& update : updates) never_falls_ &= least_change(update) >= 0;
  };
  ground::Task::for_each_operator(task, [&](const ground::Operator& op) {
    for (const ground::Effect& effect : op.effects) note(effect.updates);
  });
  for (const ground::Process& process : task.processes) note(as_increases(process.rates));
}

double CostModel::least_change(const ground::NumericEffect& update) const {
  const auto weight = weights_.find(update.target);
  if (weight == weights_.end()) return 0;
  if (weight->second == 0 && pddl::is_additive(update.update)) return 0;
  const std::optional<double> value = task_.formulas.constant_value(update.value);
  if (!value || !pddl::is_additive(update.update)) return -1;
  return weight->second * pddl::apply(update.update, 0, *value);
}

double CostModel::least_of(const ground::Operator& action) const {
  if (!task_.cost) return task_.has_time ? 0 : 1;
  double sum = 0;
  for (const ground::Effect& effect : action.effects) {
    for (const ground::NumericEffect& update : effect.updates)
      sum += effect.condition == ground::kTrue ? least_change(update) : 0;
  }
  return sum;
}

}  // namespace skua::heuristics
