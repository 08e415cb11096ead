#pragma once

#include "planner/lower/lower.h"
#include "planner/timeline/task.h"

namespace skua::model {

/// A task as the methods of planner/timeline see it, with its control parameters left to them. Any number of
/// threads may share it.
struct Timelines {
  Timelines(const pddl::Task& original, const pddl::TimeModel& time, const Budget& budget)
      : lowered(lower::is_needed(original)
                    ? std::optional<lower::Lowered>(std::in_place, original,
                                                    lower::Options{.time = time, .keeps_controls = true})
                    : std::nullopt),
        task(lowered ? lowered->task : original, time.epsilon, budget) {}

  /// Makes a plan of `task` one of the task as the user wrote it.
  pddl::Plan raise(pddl::Plan plan) const { return lowered ? lowered->raise(std::move(plan)) : plan; }

  std::optional<lower::Lowered> lowered;
  timeline::Task task;
};

}  // namespace skua::model
