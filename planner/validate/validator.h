#pragma once

// The plan checker. It works from the lifted model and shares no code with the grounder or the compiled
// dynamics, apart from the definitions in pddl/arithmetic.h, so that each checks the other.

#include <optional>
#include <string>

#include "planner/pddl/plan.h"
#include "planner/validate/trace.h"
#include "support/budget.h"
#include "support/diagnostic.h"

namespace skua::validate {

struct Verdict {
  bool valid = false;
  /// When the plan ends, or when it fails.
  double time = 0;
  /// For an invalid plan: the operator, the condition that failed and the values in it.
  std::string reason;
  std::optional<double> metric;
  /// Set if the plan leads to a state in which the model itself has no meaning, such as endless events.
  std::optional<Diagnostic> model_error;
};

/// Fills `trace`, if given, up to the end of the plan or its failure. Throws Stopped at a limit of the
/// budget.
Verdict validate(const pddl::Task& task, const pddl::Plan& plan, const pddl::TimeModel& model = {},
                 Trace* trace = nullptr, const Budget& budget = Budget());

}  // namespace skua::validate
