#pragma once

#include "planner/refute/analysis.h"

namespace skua::refute {

/// Why the analysis has refuted the goals: the nearest number or time that is short, behind whatever else
/// cannot be reached for want of it.
std::string blame(const Analysis& analysis);

}  // namespace skua::refute
