#pragma once

#include "planner/pddl/model.h"
#include "support/budget.h"
#include "support/diagnostic.h"

namespace skua::library {

/// Warns of likely modelling slips that the domain shows on its own: an event that does not falsify its
/// condition.
void lint_domain(const pddl::Task& task, Diagnostics& diagnostics);

/// Warns of those that take a problem to see: an operator that can never fire, a fluent that is read but
/// never set, and a goal that is out of reach, each with its reason. Positions in the problem refer to
/// `problem`. False if the task is too large to ground, so that its operators were not looked at.
bool lint_problem(const pddl::Task& task, const SourceFile& problem, Diagnostics& diagnostics,
                  const Budget& budget = Budget());

}  // namespace skua::library
