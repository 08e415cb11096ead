#pragma once

#include <map>
#include <string>

#include "planner/pddl/plan.h"

namespace skua::slack {

/// Factors of the duration that the model fixes.
struct Range {
  double least = 1;
  double most = 1;
  bool operator==(const Range&) const = default;
};

/// By the action's name.
using Ranges = std::map<std::string, Range>;

/// How far the world may depart from the times of a plan. Each start moves by up to the slack. A duration
/// that the model fixes is drawn from its range or, if it has none, its end moves as a start does. A duration
/// that the plan chooses is kept.
class Latitude {
 public:
  /// What may become of the duration of one action.
  struct Play {
    bool is_fixed = false;  ///< By the model.
    Range range{};
    bool end_moves = false;
    bool follows_state = false;  ///< The model's duration reads something that changes.
  };

  /// The task must outlive it.
  Latitude(const pddl::Task& given, const pddl::TimeModel& rules, double most, const Ranges& ranges);

  Play play_of(const pddl::PlanStep& step) const;
  /// The size of the departures from this plan, as a time.
  double reach(const pddl::Plan& plan) const;

  const pddl::Task& task;
  const pddl::TimeModel time;
  const double slack;
  const bool has_ranges;  ///< Other than from 1 to 1.
  pddl::Task lenient;     ///< It accepts all those durations.

 private:
  std::map<std::string, Play> plays_;
};

}  // namespace skua::slack
