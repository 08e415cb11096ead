#pragma once

// When each thing may hold or happen. Deletes by actions are ignored, but not those that come whatever the
// plan does: by timed effects, and by events. So a deadline can be seen to pass.

#include <unordered_map>

#include "planner/refute/envelope.h"
#include "planner/refute/travel.h"

namespace skua::refute {

class Times {
 public:
  /// Of the runs of a step that can be finished.
  struct OfStep {
    TimeSet starts{};
    TimeSet ends{};
    TimeSet runs{};
    bool operator==(const OfStep&) const = default;
  };

  /// Whatever the ranges allow may be at any time.
  Times(const Question& question, const Ranges& ranges);
  /// Sharper than the earlier one, which must outlive it, as must the ranges.
  Times(const Question& question, const Ranges& ranges, const Travel& travel, const Times& earlier);

  TimeSet of(ConditionId id) const;
  const TimeSet& of(Literal literal) const { return literals_[literal]; }
  const OfStep& of(StepId id) const { return steps_[id]; }
  const TimeSet& of(SnapId snap) const {
    return snap.endpoint == Endpoint::start ? steps_[snap.step].starts : steps_[snap.step].ends;
  }
  /// When its conditions let it start, whether or not it can be finished.
  TimeSet openings_of(StepId id) const;
  /// It cannot start sooner, for the journeys that must come first.
  double arrival_of(StepId id) const { return arrivals_[id]; }
  Interval duration_of(StepId id) const { return durations_[id]; }
  Interval values_of(ExpressionId term, Interval stretch) const;
  /// When a plan may end, going by its goals at the end and those that must always hold.
  TimeSet ends_of_plan() const;
  bool says_the_same_as(const Times& other) const {
    return literals_ == other.literals_ && steps_ == other.steps_;
  }

 private:
  const Envelope& envelope_of(FluentId fluent) const;
  TimeSet find_times_of(const ground::Condition& comparison) const;
  std::vector<Interval> lasting_stretches_of(Literal literal) const;
  void make(Literal literal, const TimeSet& times);
  OfStep runs_of(StepId id, const TimeSet& openings) const;
  void visit(StepId id);

  Question question_;
  const Task& task_;
  const Ranges& ranges_;
  const Times* earlier_ = nullptr;
  IdVector<Literal, TimeSet> literals_;
  IdVector<StepId, OfStep> steps_;
  IdVector<StepId, Interval> durations_;
  IdVector<StepId, double> arrivals_;
  mutable std::map<FluentId, Envelope> envelopes_;
  mutable std::unordered_map<ConditionId, TimeSet> comparisons_;

  // Only while it is made.
  /// Once a literal is true in one of these, it may stay so until that one ends.
  IdVector<Literal, std::vector<Interval>> lasting_;
  IdVector<Literal, int> growths_;
  std::deque<StepId> waiting_;
  IdVector<StepId, bool> is_waiting_;
};

}  // namespace skua::refute
