#pragma once

#include <skua/durations.h>

#include "planner/slack/latitude.h"

namespace skua::library {

/// The ranges by the task's own names, with "*" spelt out. Throws Error for a range that is none, and for an
/// action that the task lacks or whose duration it does not fix.
DurationRanges checked_ranges(const pddl::Task& task, const DurationRanges& ranges);
/// The same, for the planner's parts.
slack::Ranges inner_ranges(const pddl::Task& task, const DurationRanges& ranges);

}  // namespace skua::library
