#pragma once

#include <functional>

#include "agent/examples/household/room.h"
#include "support/system/tcp.h"

namespace skua::household {

struct ServerOptions {
  std::vector<Room> stages;
  /// The turns begin once this many clients have joined, and end when the last player has gone.
  std::size_t clients_to_start = 1;
  Seconds patience{2};
  Seconds pause_between_rounds{};
  std::function<void(const std::string&)> log = [](const std::string&) {};
};

/// Gives players their turns in order of connection, and shows viewers every turn. A client that hangs,
/// leaves or sends nonsense is dropped. Returns the stages as they ended.
std::vector<Room> serve(net::Listener& listener, const ServerOptions& options, const std::stop_token& stop);

}  // namespace skua::household
