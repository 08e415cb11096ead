#pragma once

#include "planner/ground/task.h"
#include "planner/pddl/interval.h"

namespace skua::heuristics {

/// Bounds that hold in every reachable state. They are coarse, but tell that a price is never negative.
class ValueBounds {
 public:
  explicit ValueBounds(const ground::Task& task);

  /// The values that the expression can have while all the conditions hold.
  pddl::Interval of(ground::ExpressionId expression,
                    std::initializer_list<ground::ConditionId> conditions) const;

 private:
  using Comparisons = std::vector<const ground::Condition*>;

  pddl::Interval evaluate(ground::ExpressionId id, const Comparisons& known) const;
  /// Returns whether the bounds have grown.
  bool apply(const ground::NumericEffect& update, std::initializer_list<ground::ConditionId> conditions);

  const ground::Task& task_;
  IdVector<ground::FluentId, pddl::Interval> fluents_;
};

}  // namespace skua::heuristics
