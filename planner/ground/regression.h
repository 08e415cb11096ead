#pragma once

#include "planner/ground/task.h"

namespace skua::ground {

/// Rewrites a formula about the state after an unconditional effect as one about the state before it.
class Regression {
 public:
  /// The effect must outlive it.
  Regression(Formulas& formulas, const Effect& effect) : formulas_(formulas), effect_(effect) {}

  ExpressionId of(ExpressionId id);
  ConditionId of(ConditionId id);
  /// The conditions and the operands of the effects.
  void rewrite(std::vector<Effect>& effects);
  /// The new value, as an expression.
  ExpressionId updated(ExpressionId old_value, const NumericEffect& update);

 private:
  Formulas& formulas_;
  const Effect& effect_;
};

}  // namespace skua::ground
