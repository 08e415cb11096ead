#pragma once

#include "planner/ground/grounder.h"

namespace skua::ground {

/// Folds the facts and fluents that no remaining operator changes, drops the operators that then cannot fire,
/// and repeats. Last, it drops what the options do not ask for and numbers the rest densely.
void simplify(Task& task, const Options& options, const Budget& budget);

}  // namespace skua::ground
