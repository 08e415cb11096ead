#pragma once

#include "planner/slack/jitter.h"

namespace skua::slack {

/// Moves the steps of a plan until its interfering steps cannot meet, and it stays valid in `trials.trials`
/// fresh trials of its draw, and as many uniform ones. Empty if no move helps, or the checks that it may make
/// are used up.
std::optional<pddl::Plan> retime(const Latitude& latitude, const pddl::Plan& plan, const Jitter& trials,
                                 const Budget& budget);

}  // namespace skua::slack
