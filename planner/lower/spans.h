#pragma once

#include "planner/lower/monitor.h"

namespace skua::lower {

/// Replaces each `over all` in the condition of an effect by a flag, and returns the monitors of those flags.
std::vector<Monitor> watch_spans(pddl::Task& task, Watching watching);

}  // namespace skua::lower
