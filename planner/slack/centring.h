#pragma once

#include <span>

#include "planner/slack/jitter.h"

namespace skua::slack {

/// Moves all the steps at once, and changes the durations that the plan chooses, until every comparison is
/// met under each of these delays. It finds the narrow places that no move of one step leads to. Empty if it
/// does not get there. Each run of the plan takes one from `runs_left`.
std::optional<pddl::Plan> centred(const Latitude& latitude, const pddl::Plan& plan,
                                  std::span<const Delays> trials, std::size_t& runs_left,
                                  const Budget& budget);

}  // namespace skua::slack
