#pragma once

// What every valid plan must do, and how soon it can.

#include "planner/structure/project.h"

namespace skua::structure {

/// The earliest times when deletes and numbers are ignored. No valid plan is sooner.
struct EarliestTimes {
  explicit EarliestTimes(const Survey& survey);

  IdVector<ActionId, double> starts;
  double goal = 0;
};

/// Every valid plan has a step of its own for each activity, in one of its modes, within the precedences and
/// the modes' windows. Durations may fall short by `kDurationTolerance`.
Project landmarks_of(const Survey& survey, const Resources& resources, const EarliestTimes& times);

}  // namespace skua::structure
