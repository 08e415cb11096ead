#pragma once

#include "planner/numeric/finder.h"

namespace skua::numeric {

/// Drops what it can of a plan in about this much work: loops that change only stocks, and single actions
/// with all that then cannot be taken.
Actions shortened(Actions plan, const heuristics::Context& context, Work most_work);

}  // namespace skua::numeric
