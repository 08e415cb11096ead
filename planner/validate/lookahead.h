#pragma once

#include <optional>
#include <vector>

#include "planner/validate/motion.h"

namespace skua::validation {

/// Tells which way comparisons on their boundary are about to move.
class Lookahead {
 public:
  /// The arguments must outlive it. It puts back the values that it tries out.
  Lookahead(const Rates& rates, Values& values) : rates_(rates), values_(values) {}

  /// 1 up, -1 down, 0 not at all; empty if the comparison is not on its boundary.
  std::optional<int> departure(const Test& comparison);

 private:
  int probe(const Test& comparison, double difference, double tolerance);

  const Rates& rates_;
  Values& values_;
  std::optional<Motion> tangents_;
  std::vector<Moves> probes_;
};

}  // namespace skua::validation
