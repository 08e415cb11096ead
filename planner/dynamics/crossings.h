#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "planner/dynamics/flow.h"

namespace skua::dynamics {

/// When conditions hold along the current segment of a flow. Times count from the segment's start.
class Crossings {
 public:
  Crossings(const Machine& machine, Flow& flow) : machine_(machine), code_(machine.code()), flow_(flow) {}

  /// A quick test that is false only if the guard holds nowhere in the segment.
  bool may_hold(const Guard& guard);
  bool holds_at(ConditionId condition, double time);
  /// Whether it holds throughout some short interval that starts after `time`.
  bool holds_after(ConditionId condition, double time);
  /// The same, but a comparison for which `side_of` is not 0 is taken to be on that side of its bound.
  bool holds_after(ConditionId condition, double time,
                   const std::function<int(const ground::Condition&)>& side_of);
  bool starts_on_boundary(ConditionId comparison);
  /// Whether some comparison in it is on its boundary at the start, and moving off.
  bool is_leaving_boundary(ConditionId condition);

  /// The earliest time that passes `test`, out of the start and those at which the condition's truth can
  /// change.
  template <class Test>
  std::optional<double> first(ConditionId condition, const Test& test) {
    collect_times(condition);
    for (const double time : times_) {
      if (test(time)) return time;
    }
    return std::nullopt;
  }

  /// The earliest time at which, or just after which, the guard holds.
  std::optional<double> first_holding(const Guard& guard);

 private:
  template <class Difference>
  bool holds(ConditionId condition, const Difference& difference);
  bool may_hold_together(std::span<const Range> ranges);
  void collect_times(ConditionId condition);

  const Machine& machine_;
  const Code& code_;
  Flow& flow_;
  std::vector<double> times_;
  std::vector<std::pair<Polynomial, const ground::Condition*>> needed_;
};

}  // namespace skua::dynamics
