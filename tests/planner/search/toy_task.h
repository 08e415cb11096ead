#pragma once

// Small random tasks with a meaning of their own, in whole numbers, so that a search by brute force can judge
// the planner without sharing any code with it.

#include <cstdint>
#include <optional>
#include <string>

namespace skua::testing {

struct ToyTask {
  std::string domain;
  std::string problem;
  bool is_solvable = false;
  bool is_durative = false;
  double least_metric = 0;  ///< Of a task that is solvable.
};

/// Its fluents may have no value or a tiny one, its actions may take no time, and its cost may be assigned or
/// enter the metric squared.
ToyTask toy_task(std::uint64_t seed);

}  // namespace skua::testing
