#pragma once

// Interval invariants: what may ever hold and happen, whatever the time. A range grows to the nearest bound
// that no step crosses, so a flow that tends to a limit stops there, and so does a stock under its guards.

#include <set>
#include <span>

#include "planner/refute/box.h"

namespace skua::refute {

/// What a proof is asked.
struct Question {
  const Task& task;
  std::span<const Goal> goals;
  double rounding;  ///< By how much a duration may miss its bounds.
  Effort& effort;
};

enum class Side : std::uint8_t { low, high };

inline Side opposite(Side side) {
  return side == Side::high ? Side::low : Side::high;
}
inline double sign_of(Side side) {
  return side == Side::high ? 1 : -1;
}
/// How far the values reach to that side. For the low side it is negated.
inline double extent(Interval values, Side side) {
  return side == Side::high ? values.high : -values.low;
}

class Ranges {
 public:
  /// The other steps are known to be in no valid plan.
  Ranges(const Question& question, IdVector<StepId, bool> candidates);

  const Reach& reach() const { return reach_; }
  bool can_start(StepId id) const { return stages_[id] != Stage::blocked; }
  bool can_finish(StepId id) const { return stages_[id] == Stage::finished; }
  Box box(Box::States states) const { return {task_, reach_, states, effort_}; }
  /// The states just before the snap. Empty if there are none.
  std::optional<Box> before(SnapId snap) const;
  /// The states while a process or a durative action runs, before its invariant is heeded.
  std::optional<Box> during(StepId id) const;
  /// 0 for a step that takes no time.
  Interval duration_of(StepId id) const;
  /// By how much the snap may change the fluent. Empty if it cannot happen.
  Interval change_by(SnapId snap, FluentId fluent) const;
  /// The values that the snap may give the fluent.
  Interval result_of(SnapId snap, FluentId fluent) const;
  /// Of one running step. Empty if the flow never runs.
  Interval rate_of(StepId id, const Flow& flow) const;

  /// It holds whenever the flow does not run. False if a pause would spoil the goal.
  ConditionId pause_of(const Flow& flow) const;

  /// Whether no step leaves the fluent further to that side than it found it, even while it runs. What is
  /// given back was then taken before.
  bool is_capped(FluentId fluent, Side side) const { return caps_[fluent][index(side)]; }
  /// How much a running step keeps the fluent away from such a cap.
  double loan_of(StepId id, FluentId fluent, Side side) const;
  /// The goal that a limit of the fluent comes from.
  const Goal* limiter_of(FluentId fluent, Side side) const { return limiters_[fluent][index(side)]; }

 private:
  enum class Stage : std::uint8_t { blocked, started, finished };

  bool has_happened(SnapId snap) const;
  void limit_by(const Goal& goal, ConditionId condition);
  void find_limits();
  Interval fixed_change(const Snap& snap, FluentId fluent) const;
  bool finds_cap(FluentId fluent, Side side) const;
  bool narrow_duration(Box& box, const Snap& snap) const;
  Interval sum_of(const Box& box, const std::vector<Change>& changes) const;
  bool make(const Box& box, const Snap& snap);
  bool advance(StepId id);
  bool flows_past(FluentId fluent, Side side, double edge) const;
  bool stays_within(FluentId fluent, Side side, double edge);
  double nearest_edge(FluentId fluent, Side side, double from);
  double furthest_result(FluentId fluent, Side side) const;
  bool grow(FluentId fluent);

  const Task& task_;
  Question question_;
  Effort& effort_;
  IdVector<StepId, bool> candidates_;
  Reach reach_;
  std::set<ConditionId> throughout_;  ///< They hold whenever time passes.
  IdVector<StepId, Stage> stages_;
  IdVector<FluentId, std::array<bool, 2>> caps_;
  IdVector<FluentId, std::array<const Goal*, 2>> limiters_;
  IdVector<FluentId, int> growths_;
};

/// The rate of all the runs of a step at one time.
Interval with_overlaps(const Step& step, Interval rate);

}  // namespace skua::refute
