#pragma once

// PDDL+ text to the lifted model. Warnings go to `diagnostics`; errors are thrown together as InputError.

#include "planner/pddl/model.h"
#include "support/budget.h"
#include "support/diagnostic.h"

namespace skua::pddl {

/// A task with the domain's constants as its only objects, and an empty goal.
Task read_domain(const SourcePtr& file, Diagnostics& diagnostics, const Budget& budget = Budget(),
                 Dialect dialect = Dialect::standard);

/// Replaces the problem of `task`.
void read_problem(const SourceFile& file, Task& task, Diagnostics& diagnostics,
                  const Budget& budget = Budget());

inline Task read_task(const SourcePtr& domain, const SourcePtr& problem, Diagnostics& diagnostics,
                      const Budget& budget = Budget(), Dialect dialect = Dialect::standard) {
  Task task = read_domain(domain, diagnostics, budget, dialect);
  read_problem(*problem, task, diagnostics, budget);
  return task;
}

}  // namespace skua::pddl
