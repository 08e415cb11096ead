#pragma once

// Expressions whose value at each time is known before any plan is.

#include <cmath>
#include <map>
#include <optional>

#include "planner/pddl/model.h"

namespace skua::pddl {

struct ClockReading {
  double at_start = 0;
  double speed = 0;
  double stop_time = HUGE_VAL;
};

/// A clock is a fluent without arguments that one process raises at a given rate, and nothing else changes.
/// The process runs always, or until the clock is at some number.
class Clocks {
 public:
  explicit Clocks(const Task& task);

  /// Of a clock, or of sums and multiples of one and numbers. Nothing unless the expression rises with the
  /// time.
  std::optional<ClockReading> reading_of(const Expression& expression) const;

 private:
  std::optional<ClockReading> line_of(const Expression& expression) const;

  std::map<FunctionId, ClockReading> clocks_;
};

}  // namespace skua::pddl
