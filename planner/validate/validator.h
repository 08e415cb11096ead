#pragma once

// The plan checker. It works from the lifted model and shares no code with the grounder or the compiled
// dynamics, apart from the definitions in pddl/, so that each checks the other.

#include <optional>
#include <string>

#include "planner/pddl/plan.h"
#include "planner/validate/trace.h"
#include "support/budget.h"
#include "support/diagnostic.h"

namespace skua::validation {

struct Verdict {
  bool valid = false;
  /// When the plan ends, or when it fails.
  double time = 0;
  /// For an invalid plan: the operator, the condition that failed and the values in it.
  std::string reason;
  std::optional<double> metric;
  /// Set if the plan leads to a state in which the model itself has no meaning, such as endless events.
  std::optional<Diagnostic> model_error;
  /// For a valid plan: the time of a timed effect after its end that leaves the goal false. VAL and
  /// unified-planning apply such effects before they test the goal, and so refuse the plan.
  std::optional<double> undone_at;
  pddl::Violated violated;
};

/// The warning for a plan whose goal is undone at this time.
std::string undone_goal_message(double time);

/// Fills `trace`, if given, up to the end of the plan or its failure. Throws Stopped at a limit of the
/// budget.
Verdict validate(const pddl::Task& task, const pddl::Plan& plan, const pddl::TimeModel& model = {},
                 Trace* trace = nullptr, const Budget& budget = Budget());

}  // namespace skua::validation
