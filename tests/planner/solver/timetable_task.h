#pragma once

#include <optional>
#include <string>

#include "planner/pddl/plan.h"

namespace skua::testing {

/// A small random task whose durations and timed effects are whole numbers, so that ends often fall on each
/// other and on timed effects. Some have continuous change, an event or a constraint.
struct TimetableTask {
  explicit TimetableTask(std::uint64_t seed);

  pddl::Task task;
  std::string text;
  /// The best of all plans that start their actions at small whole times, each put to the validator.
  std::optional<pddl::Plan> best;
  double least_metric = 0;
};

}  // namespace skua::testing
