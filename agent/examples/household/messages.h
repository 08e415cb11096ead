#pragma once

// What the server and its clients say to each other. docs/library.md has the format.

#include "agent/examples/household/room.h"
#include "support/json.h"
#include "support/system/tcp.h"

namespace skua::household {

void send(net::Connection& connection, const Json& message);
Json receive(net::Connection& connection);

Json describe(const Room& room);
Room room_from(const Json& state);

Json describe(const Action& action);
Action action_from(const Json& message);

}  // namespace skua::household
