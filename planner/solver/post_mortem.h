#pragma once

// What to tell the user when there is no plan.

#include <string>
#include <vector>

#include "planner/search/search_space.h"
#include "planner/solver/solver.h"

namespace skua::solver {

/// Whether the interval relaxation shows that the goal can never hold. If so, the result says which parts.
bool refute(const pddl::Task& task, const heuristics::Context& context, Result& result);

/// The parts of the goal that hold in no stored state, as PDDL. A large space is only sampled, because the
/// time limit may have passed already.
std::vector<std::string> unreached_goals(const pddl::Task& task, const search::SearchSpace& space);

/// The task without these parts of its goal, and without its metric.
pddl::Task without_goals(const pddl::Task& task, const std::vector<std::string>& parts);

/// For a search that has ended by itself with no plan. Throws InputError if a slip in the files or a fault of
/// the model may be the cause, and otherwise adds the hints that the options ask for.
void explain_failure(const pddl::Task& task, const std::optional<Diagnostic>& fault, const Options& options,
                     const Budget& budget, Result& result);

Diagnostic describe(const pddl::Task& task, const ground::Task& grounded, dynamics::ModelFault fault);

}  // namespace skua::solver
