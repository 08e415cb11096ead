#pragma once

#include "planner/timeline/outline.h"

namespace skua::timeline {

/// A clock is a fluent that one process changes at one rate, and nothing else. Its comparison with a constant
/// becomes a timed fact, which the relaxation and the lines can see.
void turn_clock_readings_into_windows(Outline& outline, Task& task);

}  // namespace skua::timeline
