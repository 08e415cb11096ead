#pragma once

// Which way fluents must go for a comparison to come true, and which way an effect moves one. Whatever is not
// known counts as both.

#include <functional>

#include "planner/lifted/tables.h"

namespace skua::lifted {

/// Calls `visit(fluent, must_rise)` for each change that may move the expression in the given direction.
void for_each_lever(const Tables& tables, const pddl::Expression& expression, bool up,
                    const std::function<void(const Pattern&, bool)>& visit);

/// About how far the update can move its fluent in that direction: 0 if it cannot, and infinite if any way.
double stride_of(const Tables& tables, const Update& update, bool up);

}  // namespace skua::lifted
