#pragma once

// The first pass of the compilation: every kind of operator in one form, with constants folded in, fatal
// events turned into constraints, and all that only adds to the metric gathered in one variable.

#include <set>

#include "planner/timeline/task.h"

namespace skua::timeline {

struct Outline {
  struct Operator : ground::Instance {
    Action::Kind kind = Action::Kind::instant;
    std::array<Snap, 2> at{};  ///< Each check is one conjunct, and none is an equation.
    std::vector<ConditionId> invariants{};
    std::vector<Flow> flows{};
    std::array<std::vector<Variable>, 2> reads{};  ///< As written, before any folding.
    ground::SnapPair::Bounds bounds{};
    std::size_t controls = 0;
  };

  /// Fills in the formulas, the variables and the cost of `task`.
  Outline(const pddl::Task& lifted, Task& task, const Budget& budget);

  std::vector<Operator> actions;
  std::vector<Event> events;
  std::vector<Flow> processes;
  std::vector<std::pair<double, Snap>> timed;
  std::vector<ConditionId> constraints;
  std::set<Variable> overrunning;  ///< These flow on past a limit at which they really stop.
  Snap goal;  ///< Its changes add the last values of the metric's other fluents to the cost.
};

}  // namespace skua::timeline
