#pragma once

#include <optional>
#include <vector>

#include "planner/validate/motion.h"

namespace skua::validation {

/// Tells which way comparisons on their boundary are about to move.
class Lookahead {
 public:
  /// The arguments must outlive it.
  Lookahead(const Rates& rates, const Values& values) : rates_(rates), values_(values) {}

  /// 1 up, -1 down, 0 not at all; empty if the comparison is not on its boundary.
  std::optional<int> departure(const Test& comparison);

 private:
  int probe(const Test& comparison, double difference, double tolerance);

  const Rates& rates_;
  const Values& values_;
  std::optional<Motion> tangents_;
  std::vector<Values> probes_;
};

}  // namespace skua::validation
