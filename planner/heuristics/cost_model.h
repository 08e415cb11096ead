#pragma once

#include <map>
#include <vector>

#include "planner/heuristics/linear.h"

namespace skua::heuristics {

/// What a search minimises: the metric, or without one the time, or without time the number of actions.
class CostModel {
 public:
  explicit CostModel(const ground::Task& task);

  /// Whether it is certain that no move lowers the cost. Only then can a cost bound prune, or A* stop early.
  bool never_falls() const { return never_falls_; }
  /// Whether some change of the cost is not a constant, so that all this depends on the initial values.
  bool has_varying_changes() const { return has_varying_changes_; }
  /// Whether the cost depends on nothing but the time at which the plan ends.
  bool is_time_alone() const { return is_time_alone_; }
  /// A power of ten of which every change of the cost is a multiple. 0 if none is known.
  double unit() const { return unit_; }

  // Lower bounds, for a cost that never falls.
  double least_of(ground::ActionId action) const { return actions_[action]; }
  double least_per_time() const { return per_time_; }
  /// What the processes with this condition add to that while they run.
  double least_per_time_under(ground::ConditionId condition) const;

 private:
  bool never_falls_ = true;
  bool has_varying_changes_ = false;
  bool is_time_alone_ = false;
  double per_time_ = 0;
  double unit_ = 0;
  IdVector<ground::ActionId, double> actions_;
  std::map<ground::ConditionId, double> processes_;
};

}  // namespace skua::heuristics
