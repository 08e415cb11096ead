#pragma once

#include <cstdint>

#include "planner/pddl/model.h"

namespace skua::testing {

/// A small task that mixes every part of the language. Its goal is a fact that any state can reach by
/// `(finish)`, so any walk through it can be completed to a plan.
pddl::Task random_task(std::uint64_t seed);

/// A small task with durative actions and timed effects, and nothing continuous. It may have no plan.
pddl::Task random_temporal_task(std::uint64_t seed);

}  // namespace skua::testing
