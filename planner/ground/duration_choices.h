#pragma once

#include <map>

#include "planner/ground/snap_pair.h"

namespace skua::ground {

/// Where conditions or effects depend on a duration that the planner may choose, the choice changes the
/// state, so it cannot be left to the scheduler. The durations worth trying are its bounds, and each that
/// brings some comparison of the task exactly to its threshold. They are expressions, solved in the state
/// before the start.
class DurationChoices {
 public:
  DurationChoices(Formulas& formulas, FluentId duration);

  std::vector<ExpressionId> of(const SnapPair& pair);

 private:
  void add_root(ExpressionId term, double bound, std::vector<ExpressionId>& choices);

  Formulas& formulas_;
  FluentId duration_;
  std::map<FluentId, std::vector<ConditionId>> comparisons_;
};

}  // namespace skua::ground
