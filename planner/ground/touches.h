#pragma once

#include "planner/ground/task.h"

namespace skua::ground {

/// Finds what ground formulas and operators touch. To need a derived fact is to need all that it comes from.
class TouchFinder {
 public:
  explicit TouchFinder(const Task& task);

  /// `mode` is the one for "true" of needing, holding or releasing.
  void add(ConditionId condition, Touch::Mode mode, Touches& touches) const;
  void add_reads(ExpressionId expression, Touches& touches, Touch::Mode mode = Touch::Mode::needs_true) const;
  void add(const Effect& effect, Touches& touches) const;
  Touches of(const Operator& op) const;
  bool is_derived(FactId fact) const { return index(fact) < bodies_.size() && !bodies_[fact].empty(); }

 private:
  void add_both_ways(ConditionId condition, Touch::Mode mode, Touches& touches) const;

  const Formulas& formulas_;
  IdVector<FactId, std::vector<ConditionId>> bodies_;
};

/// Drops the touches of variables that nothing needs, and numbers the others from 0. Returns their count.
std::size_t number_touches(const std::vector<Touches*>& lists);

}  // namespace skua::ground
