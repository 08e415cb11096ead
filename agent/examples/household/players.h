#pragma once

#include "agent/examples/household/client.h"

namespace skua::household {

/// Carries as many things as its capacity allows, by the shortest way that it can see.
Client::Player make_planning_player();
/// Follows domains/household/rules.clp. Empty if skua was built without CLIPS.
Client::Player make_rule_player();

/// The next step of fetching a thing, or a wait if the way is blocked.
Action fetch(const Room& room, std::size_t actor, std::size_t thing);
/// Puts a thing where it is in nobody's way, and walks on if there is no such place here.
Action put_aside(const Room& room, std::size_t actor, std::size_t thing);

}  // namespace skua::household
