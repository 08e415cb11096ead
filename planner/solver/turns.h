#pragma once

// How the work is shared between the solver's searches and the methods that take turns with them.

#include <functional>
#include <memory>

#include "planner/search/drivers.h"
#include "planner/solver/plan_collection.h"
#include "planner/solver/strategy.h"

namespace skua::search {
class Sweeper;
}

namespace skua::solver {

/// What the methods need of the solver. It lasts until the task is grounded again.
struct Stand {
  heuristics::Context context;
  const Options& options;
  PlanCollection& plans;
  Statistics& statistics;
  /// To be called often, so that progress is shown.
  std::function<void()> on_progress;
};

/// Lets the beam try for a first plan, for at most about as much work as the search beside it has done.
class SweepTurns {
 public:
  explicit SweepTurns(Stand stand);
  SweepTurns(const SweepTurns&) = delete;
  SweepTurns& operator=(const SweepTurns&) = delete;
  ~SweepTurns();

  /// Returns whether it has found a plan.
  bool take_turn();
  bool has_found_plan() const { return has_found_plan_; }
  Work work() const;

 private:
  Stand stand_;
  std::unique_ptr<search::Sweeper> sweeper_;
  bool has_found_plan_ = false;
};

/// Runs the strategy's phases of improvement in turns with the improver. `spell` is the work of the first
/// round.
void improve_in_rounds(const Stand& stand, const Strategy& strategy, Work spell,
                       const std::function<search::Ending(const Phase&)>& run_phase);

}  // namespace skua::solver
