#pragma once

#include <vector>

#include "planner/validate/motion.h"

namespace skua::validation {

/// Appends the times in a stretch at which the truth of a comparison can change: where its sides cross, touch
/// within tolerance, jump, or gain or lose a value. Each piece of the stretch is either shown to hold none,
/// or split. Returns how far it has looked, which is short of `to` if there were very many pieces.
double append_zeros(const Test& comparison, const Motion& motion, double from, double to,
                    std::vector<double>& times);

}  // namespace skua::validation
