#pragma once

// The files in which a run was recorded. Both readers throw InputError.

#include <string_view>
#include <vector>

#include "planner/fit/fit.h"
#include "support/diagnostic.h"

namespace skua::fitting {

/// A sheet with a column for the time and one for each fluent that was read, or else one for the fluent and
/// one for its value. Of two readings of a fluent at one time the last counts, as in a trace.
std::vector<Reading> read_log(const pddl::Task& task, const SourcePtr& file, Diagnostics& diagnostics,
                              const Budget& budget);

/// Before a step that stopped without its end effects. To any other reader of plans, the line is a comment.
inline constexpr std::string_view kUnfinishedMark = "; Unfinished: ";

/// Reads a plan into the record. An object may have turned up during the run, so one that the problem lacks
/// is added to it with a warning, unless a step needs a number for it.
void read_deeds(pddl::Task& task, const SourceFile& file, Record& record, Diagnostics& diagnostics,
                const Budget& budget);

}  // namespace skua::fitting
