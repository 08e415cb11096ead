#pragma once

// Bounds on all that a formula does over a stretch of time, by interval arithmetic on its value and its first
// two derivatives. Unlike samples, they cannot miss a narrow peak.

#include "planner/pddl/interval.h"
#include "planner/validate/motion.h"

namespace skua::validation {

using pddl::Interval;

struct Enclosure {
  /// At the middle of the stretch.
  double value = 0;
  double slope = 0;
  /// Throughout. `values` is empty if there never is one, and the others mean nothing unless `is_whole`.
  Interval values{0, 0};
  Interval slopes{0, 0};
  Interval bends{0, 0};
  bool is_constant = true;
  /// It has a value throughout, and no jump.
  bool is_whole = true;
  /// No function in it meets a corner, or moves far enough to hide a feature from a method that samples.
  bool is_gentle = true;
};

Enclosure enclose(const Number& number, const Motion& motion, double from, double to);
/// Of the left side less the right.
Enclosure enclose(const Test& comparison, const Motion& motion, double from, double to);

}  // namespace skua::validation
