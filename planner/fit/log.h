#pragma once

// The files in which a run was recorded. Both readers throw InputError.

#include <vector>

#include "planner/fit/fit.h"
#include "support/diagnostic.h"

namespace skua::fitting {

/// A sheet with a column for the time and one for each fluent that was read, or else one for the fluent and
/// one for its value. Of two readings of a fluent at one time the last counts, as in a trace.
std::vector<Reading> read_log(const pddl::Task& task, const SourcePtr& file, Diagnostics& diagnostics,
                              const Budget& budget);

/// Reads a plan. An object may have turned up during the run, so one that the problem lacks is added to it
/// with a warning, unless a step needs a number for it.
pddl::Plan read_deeds(pddl::Task& task, const SourceFile& file, Diagnostics& diagnostics,
                      const Budget& budget);

}  // namespace skua::fitting
