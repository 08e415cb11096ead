#pragma once

#include <vector>

#include "planner/pddl/interval.h"

namespace skua::refute {

using pddl::Interval;

inline constexpr double kForever = Interval::kInfinity;
/// Times this close may be one instant to the validator.
inline constexpr double kBlur = 1e-6;

/// Closed stretches of time, in order and apart. Past a certain number the last ones are joined, so it may
/// hold more than was put in.
class TimeSet {
 public:
  TimeSet() = default;
  explicit TimeSet(Interval stretch) { add(stretch); }
  static TimeSet always() { return TimeSet({0, kForever}); }

  /// Times before 0 are left out.
  void add(Interval stretch);
  void add(const TimeSet& other);
  TimeSet operator&(const TimeSet& other) const;

  bool empty() const { return stretches_.empty(); }
  /// Infinite if it is empty.
  double first() const { return empty() ? kForever : stretches_.front().low; }
  double last() const { return empty() ? -kForever : stretches_.back().high; }
  double length() const;
  /// Whether it has any time strictly between the two ends.
  bool meets_inside(Interval stretch) const;
  const std::vector<Interval>& stretches() const { return stretches_; }
  bool operator==(const TimeSet&) const = default;

 private:
  std::vector<Interval> stretches_;
};

}  // namespace skua::refute
