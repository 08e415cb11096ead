#include "planner/heuristics/linear.h"

namespace skua::heuristics {
namespace {

using ground::ExpressionId;
using pddl::Operation;

bool accumulate(const ground::Formulas& formulas, ExpressionId id, double factor, Weights& weights) {
  const ground::Expression& expression = formulas[id];
  if (expression.kind == ground::Expression::Kind::fluent) weights[expression.fluent] += factor;
  if (expression.kind != ground::Expression::Kind::operation) return true;
  const auto add = [&](ExpressionId part, double scale) {
    return accumulate(formulas, part, factor * scale, weights);
  };
  const std::optional<double> left = formulas.constant_value(expression.left);
  const std::optional<double> right = formulas.constant_value(expression.right);
  switch (expression.operation) {
    case Operation::add:
      return add(expression.left, 1) && add(expression.right, 1);
    case Operation::subtract:
      return add(expression.left, 1) && add(expression.right, -1);
    case Operation::negate:
      return add(expression.left, -1);
    case Operation::multiply:
      return left ? add(expression.right, *left) : right && add(expression.left, *right);
    case Operation::divide:
      return right && add(expression.left, 1 / *right);
    default:
      return false;
  }
}

ExpressionId change_of(ground::Formulas& formulas, const ground::NumericEffect& effect) {
  const ExpressionId old_value = formulas.fluent(effect.target);
  const auto difference = [&](ExpressionId new_value) {
    return formulas.apply(Operation::subtract, new_value, old_value);
  };
  switch (effect.update) {
    case pddl::Update::increase:
      return effect.value;
    case pddl::Update::decrease:
      return formulas.apply(Operation::negate, effect.value, effect.value);
    case pddl::Update::scale_up:
      return difference(formulas.apply(Operation::multiply, old_value, effect.value));
    case pddl::Update::scale_down:
      return difference(formulas.apply(Operation::divide, old_value, effect.value));
    case pddl::Update::assign:
      break;
  }
  return difference(effect.value);
}

}  // namespace

std::optional<Weights> linear_weights(const ground::Formulas& formulas, ExpressionId expression) {
  Weights weights;
  if (!accumulate(formulas, expression, 1, weights)) return std::nullopt;
  return weights;
}

ExpressionId net_change(ground::Formulas& formulas, const Weights& weights,
                        const std::vector<ground::NumericEffect>& updates) {
  double constant = 0;
  ExpressionId varying = formulas.constant(0);
  for (const ground::NumericEffect& effect : updates) {
    const auto weight = weights.find(effect.target);
    if (weight == weights.end()) continue;
    const ExpressionId change = change_of(formulas, effect);
    if (const std::optional<double> value = formulas.constant_value(change)) {
      constant += weight->second * *value;
    } else {
      varying =
          formulas.apply(Operation::add, varying,
                         formulas.apply(Operation::multiply, formulas.constant(weight->second), change));
    }
  }
  return formulas.apply(Operation::add, varying, formulas.constant(constant));
}

std::vector<ground::NumericEffect> as_increases(const std::vector<ground::Rate>& rates) {
  std::vector<ground::NumericEffect> increases;
  increases.reserve(rates.size());
  for (const ground::Rate& rate : rates)
    increases.push_back({rate.target, pddl::Update::increase, rate.value});
  return increases;
}

}  // namespace skua::heuristics
