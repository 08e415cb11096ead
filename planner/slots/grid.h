#pragma once

// The times at which a mixed-integer program may start and end steps.

#include "planner/pddl/plan.h"
#include "planner/slots/task.h"

namespace skua::slots {

enum class DecisionId : std::uint32_t {};

/// How many steps of an action start at a point, or end there if their duration is free.
struct Decision {
  std::size_t point = 0;
  ActionId action{};
  bool is_end = false;
  int most = 1;
};

using Choices = IdVector<DecisionId, int>;

/// Times this close are one point.
inline constexpr double kSameTime = 1e-7;

struct Grid {
  struct Shape {
    double step = 1;
    double horizon = 0;
    /// A step of fixed duration ends before its window does, which leaves room to keep steps epsilon apart.
    bool is_cautious = false;
  };

  /// Its points are the times of the timed effects and the multiples of the step. It may stop short once it
  /// has more than `most_decisions`.
  Grid(const Task& task, Shape wanted, std::size_t most_decisions, const Budget& budget);

  /// The first that is not before the time.
  std::size_t point_at(double time) const;
  std::vector<DecisionId> all_decisions() const;
  /// As many of the other grid's choices as this one has.
  Choices take_over(const Grid& other, const Choices& choices) const;

  Shape shape;
  std::vector<double> times;
  IdVector<DecisionId, Decision> decisions;  ///< In order of point, with the ends first, and then of action.
  std::vector<std::pair<Variable, std::vector<Range>>> leaks;  ///< The ranges of what leaks, by point.
};

/// The coarsest step that fits the durations, or else the timed effects. Empty if some duration is unknown.
std::optional<Grid::Shape> natural_shape(const Task& task, double least_horizon);

/// Each start and end goes to the nearest point at which it may be. The outcome may well fail.
Choices choices_of(const Task& task, const Grid& grid, const pddl::Plan& plan);

/// Steps that interfere are put epsilon apart, so the plan may need retiming. It ends as soon as it may.
pddl::Plan plan_of(const Task& task, const Grid& grid, const Choices& choices);

}  // namespace skua::slots
