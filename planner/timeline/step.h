#pragma once

#include <algorithm>
#include <tuple>

#include "planner/timeline/task.h"

namespace skua::timeline {

/// A place in the list of steps, which is in the order in which they were scheduled and not that of time.
using StepIndex = std::uint32_t;
inline constexpr StepIndex kNoStep = UINT32_MAX;

/// Times that differ by less are the same.
inline constexpr double kTimeNoise = 2e-9;

/// One end of a step. Without a step, something whose time is fixed.
struct Point {
  StepIndex step = kNoStep;
  std::size_t end = kStart;
};

struct Step {
  enum class Role : std::uint8_t {
    connector,  ///< It only leads up to the next step that is none.
    needed,     ///< It provides a fact for its goal, or is the goal's probe.
    supply,     ///< It makes up for a shortfall.
    tending,    ///< It switches a process just as that would spoil an invariant of the steps before it.
  };

  ActionId action{};
  Role role = Role::needed;
  std::optional<GoalId> goal = std::nullopt;
  // What was chosen.
  double duration = 0;
  std::vector<double> controls{};
  double lag = 0;  ///< How long it waits after the lines would let it start.
  // What follows from the steps before it.
  double start = 0;
  double ready = 0;               ///< When the lines would let it start.
  Point cause{};                  ///< What it waited for last, and so moves with.
  std::size_t held_end = kStart;  ///< Which of its own ends waited for that.

  double time_of(std::size_t end) const { return end == kStart ? start : start + duration; }
};

using Steps = std::vector<Step>;

inline bool is_same_step(const Step& one, const Step& other) {
  const auto key_of = [](const Step& step) {
    return std::tie(step.action, step.start, step.duration, step.lag, step.role, step.goal, step.controls);
  };
  return key_of(one) == key_of(other);
}

/// How many steps at the front are the same, with their times.
inline std::size_t common_front(const Steps& one, const Steps& other) {
  return static_cast<std::size_t>(std::ranges::mismatch(one, other, is_same_step).in1 - one.begin());
}

/// With the usual duration and controls.
inline Step step_of(const Task& task, ActionId id) {
  const Action& action = task.actions[id];
  Step step{.action = id, .duration = action.duration.usual};
  for (const Range& control : action.controls) step.controls.push_back(control.usual);
  return step;
}

}  // namespace skua::timeline
