#pragma once

#include <optional>
#include <vector>

#include "planner/slack/course.h"
#include "planner/slack/latitude.h"

namespace skua::slack {

/// Measures by how much a run meets or misses each comparison that it has to meet. The run goes on past a
/// miss, so the measures change smoothly with the times. It looks only where something happens.
class Gauge {
 public:
  /// An event that does not fire in `plan` counts as something to keep clear of.
  Gauge(const Latitude& latitude, const pddl::Plan& plan, const Budget& budget);

  /// In the same order for any times of the same steps, and infinite for a comparison that does not matter.
  /// Empty if the run breaks down.
  std::optional<std::vector<double>> clearances(const pddl::Plan& plan);
  /// How many of the first are of bounds on the durations that the plan chooses.
  std::size_t duration_bounds() const { return duration_bounds_; }

 private:
  struct Need {
    validation::Test test;
    bool truth = true;
  };

  const Latitude& latitude_;
  Course course_;
  std::vector<Need> standing_;  ///< They hold all the while.
  std::set<const validation::Rule*> fired_;
  std::size_t duration_bounds_ = 0;
};

}  // namespace skua::slack
