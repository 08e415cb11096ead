#pragma once

#include <functional>
#include <limits>
#include <memory>

#include "planner/dynamics/state.h"
#include "planner/ground/task.h"
#include "support/budget.h"

namespace skua::dynamics {
struct CompiledTask;
}

namespace skua::heuristics {

/// The estimate of a state from which the goal cannot be reached. Such a state is dropped.
inline constexpr double kDeadEnd = std::numeric_limits<double>::infinity();

/// An estimate of the distance to the goal. Each thread has its own instance. For the same plan on any number
/// of threads, the estimate must depend on the state alone.
class Heuristic {
 public:
  Heuristic() = default;
  Heuristic(const Heuristic&) = delete;
  Heuristic& operator=(const Heuristic&) = delete;
  virtual ~Heuristic() = default;

  virtual double estimate(dynamics::StateView state) = 0;
};

/// What a heuristic is made for. The task and the budget outlive the heuristic.
struct Context {
  const ground::Task& ground;  ///< It finds facts and fluents by name.
  const dynamics::CompiledTask& task;
  double delta;
  const Budget& budget;
};

using HeuristicFactory = std::function<std::unique_ptr<Heuristic>(const Context& context)>;

}  // namespace skua::heuristics
