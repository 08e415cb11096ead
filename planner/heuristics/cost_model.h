#pragma once

#include "planner/heuristics/linear.h"

namespace skua::heuristics {

/// What a search minimises: the metric, or without one the time, or without time the number of actions.
class CostModel {
 public:
  explicit CostModel(const ground::Task& task);

  /// Whether it is certain that no move lowers the cost. Only then can a cost bound prune, or A* stop early.
  bool never_falls() const { return never_falls_; }
  /// Lower bounds, for a cost that never falls.
  double least_of(const ground::Operator& action) const;
  double least_per_time() const { return per_time_; }

 private:
  /// The least that the update can add to the cost; negative if that is unknown.
  double least_change(const ground::NumericEffect& update) const;

  const ground::Task& task_;
  Weights weights_;
  bool never_falls_ = true;
  double per_time_ = 0;
};

}  // namespace skua::heuristics
