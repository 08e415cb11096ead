#pragma once

#include "planner/refute/analysis.h"

namespace skua::refute {

/// Landmarks: what every plan must bring about, and by when. They are found backwards from the goals.
class Needs {
 public:
  explicit Needs(const Analysis& analysis);

  /// The literals that are false at first, and the comparisons, each with a time by which it must have held.
  std::map<ConditionId, double> conditions;
  /// The steps that nothing can stand in for, each with a time by which it must have ended once.
  std::map<StepId, double> steps;

 private:
  void need(ConditionId whole, double due);
  void achieve(Literal literal, double due);
  std::vector<ConditionId> conditions_at_start_of(StepId id) const;

  const Question& question_;
  const Times& times_;
  std::deque<ConditionId> waiting_;
  std::map<ConditionId, int> revisions_;
};

}  // namespace skua::refute
