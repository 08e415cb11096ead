#pragma once

#include <cstdint>

#include "planner/slack/network.h"

namespace skua::slack {

/// Lets the lags of a plan's network vary as far as trials with the validator allow. Returns whether any has
/// changed, after which its solutions are no longer proved to be valid.
bool widen(Network& network, const pddl::Task& task, const pddl::Plan& plan, const pddl::TimeModel& time,
           std::uint64_t seed, const Budget& budget);

}  // namespace skua::slack
