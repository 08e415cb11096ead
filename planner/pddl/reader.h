#pragma once

// PDDL+ text to the lifted model. Warnings go to `diagnostics`; errors are thrown together as InputError.

#include "planner/pddl/model.h"
#include "support/budget.h"
#include "support/diagnostic.h"

namespace skua::pddl {

/// A task with the domain's constants as its only objects, and an empty goal.
Task read_domain(const SourcePtr& file, Diagnostics& diagnostics, const Budget& budget = Budget(),
                 Dialect dialect = Dialect::standard);

/// The same, but the domain may name objects that only `problem` declares, and they become its constants. If
/// `problem` is null, it may name any.
Task read_domain_for(const SourcePtr& file, const SourcePtr& problem, Diagnostics& diagnostics,
                     const Budget& budget = Budget(), Dialect dialect = Dialect::standard);

/// Replaces the problem of `task`. Its domain gains what the problem may use undeclared.
void read_problem(const SourceFile& file, Task& task, Diagnostics& diagnostics,
                  const Budget& budget = Budget());

inline Task read_task(const SourcePtr& domain, const SourcePtr& problem, Diagnostics& diagnostics,
                      const Budget& budget = Budget(), Dialect dialect = Dialect::standard) {
  Task task = read_domain_for(domain, problem, diagnostics, budget, dialect);
  read_problem(*problem, task, diagnostics, budget);
  return task;
}

}  // namespace skua::pddl
