#pragma once

// What to run first for a task whose time needs no clocks. The choice is made before the task is grounded,
// since it decides how to ground it.

#include "planner/ground/grounder.h"
#include "planner/search/stage.h"
#include "planner/solver/solver.h"

namespace skua::solver {

struct TemporalPhase {
  /// With clocks, the phase is a bounded try of the ordinary strategy, and has no stage of its own.
  ground::Encoding encoding;
  search::Stage stage;
  /// In the first round, it gives up after this much work without progress, counted as expansions times
  /// ground actions.
  double effort;
};

/// No one search suits every task, and a greedy one can go astray for good. So the phases take turns, each
/// with more effort in every round, until one finds a plan, or both the compressed task and the one with
/// every action split have run out of states.
struct TemporalStrategy {
  std::vector<TemporalPhase> opening;
  std::vector<TemporalPhase> round;  ///< If it is empty, the hybrid system follows the opening.
  double growth;
};

/// Empty if anything in the task is continuous, or the options ask for a search of the grid.
std::optional<TemporalStrategy> choose_temporal_strategy(const pddl::Task& task, const Options& options);

/// In lines of text.
std::string describe(const TemporalStrategy& strategy);

}  // namespace skua::solver
