#pragma once

// Runs a state on with no action, to see where it is heading. Fatal events are left out of that run.
// Otherwise the first would hide the others, and mending one of twenty rooms that are about to freeze would
// seem useless.

#include <memory>

#include "planner/dynamics/simulator.h"
#include "planner/heuristics/hazards.h"
#include "planner/heuristics/wait_heuristic.h"

namespace skua::search {

class Foresight {
 public:
  Foresight(const heuristics::Context& context, const pddl::TimeModel& time, std::optional<double> horizon,
            heuristics::WaitHeuristic& heuristic, heuristics::Hazards& hazards);

  /// The effort of a state with this view, given what the next `span` of time would bring.
  double effort_of(const dynamics::Word* state, const heuristics::WaitHeuristic::View& view, double span);
  Work work() const { return work_ + simulator_.work(); }

 private:
  bool pass(double until);

  ground::Task open_task_;
  dynamics::CompiledTask compiled_;
  dynamics::Simulator simulator_;
  double step_;
  heuristics::WaitHeuristic& heuristic_;
  heuristics::Hazards& hazards_;
  Work work_ = 0;
};

}  // namespace skua::search
