#pragma once

#include "agent/examples/arena/agent.h"
#include "agent/examples/household/room.h"
#include "agent/examples/shooter/shooter.h"
#include "cli/window/canvas.h"

namespace skua::cli {

Canvas draw(const shooter::Game& game);
/// The rooms stand side by side, each under its name.
Canvas draw(const std::vector<household::Room>& rooms, const std::vector<std::string>& names);
Canvas draw(const arena::Duel& duel, const arena::Agent& agent);

}  // namespace skua::cli
