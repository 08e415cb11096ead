#pragma once

#include <optional>

#include "planner/slack/network.h"

namespace skua::slack {

/// A network in each of whose solutions every happening finds what it found in the plan, so that all are
/// valid. The steps are in order of time. Empty if the plan is invalid.
std::optional<Network> orderings_of(const pddl::Task& task, const pddl::Plan& plan,
                                    const pddl::TimeModel& time, const Budget& budget);

}  // namespace skua::slack
