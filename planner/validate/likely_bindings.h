#pragma once

#include <vector>

#include "planner/validate/world.h"

namespace skua::validation {

struct LikelyBindings {
  std::vector<pddl::Binding> bindings;
  bool is_complete = true;  ///< No binding that the static facts allow is missing.
  std::size_t tries = 0;
};

/// Every combination of the choices, if they are few. Otherwise those that meet the static facts among the
/// conjuncts or, if none does, the one that meets most.
LikelyBindings likely_bindings(World& world, const std::vector<std::vector<pddl::ObjectId>>& choices,
                               const std::vector<const pddl::Condition*>& conjuncts);

}  // namespace skua::validation
