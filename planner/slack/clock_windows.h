#pragma once

// A comparison of a clock with constants says only when something may happen. Read as any other value that
// flows, the clock would hold every such step to its planned time.

#include <cmath>

#include "planner/pddl/clocks.h"
#include "planner/validate/world.h"

namespace skua::slack {

struct TimeWindow {
  double earliest = 0;
  double latest = HUGE_VAL;
};

class ClockWindows {
 public:
  /// The world must outlive it.
  ClockWindows(const validation::World& world, double epsilon)
      : world_(world), clocks_(world.task()), epsilon_(epsilon) {}

  /// Takes those conjuncts out of the test that hold from `from` to `to`, and narrows the window to the times
  /// at which they do.
  void extract(validation::Test& test, double from, double to, TimeWindow& window) const;

 private:
  struct Line {
    double at_zero = 0;
    double slope = 0;
  };

  std::optional<Line> line_of(const validation::Number& number) const;

  const validation::World& world_;
  pddl::Clocks clocks_;
  double epsilon_;
};

}  // namespace skua::slack
