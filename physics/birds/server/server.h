#pragma once

#include <functional>
#include <vector>

#include "physics/birds/level.h"
#include "physics/birds/server/protocol.h"

namespace skua::birds {

struct ServedLevel {
  std::string name;
  Level level;
  const Rules* rules = nullptr;
};

struct ServerOptions {
  std::vector<ServedLevel> levels;
  Dialect dialect = Dialect::phyq;
  /// Dev mode names objects and gives their life. Normal mode gives only colours, and always adds noise.
  bool is_dev_mode = true;
  std::uint64_t seed = 0;
  /// Called from any thread, but never from two at once.
  std::function<void(const std::string&)> log = [](const std::string& /*line*/) {};
};

inline constexpr std::size_t kMaxClients = 64;

/// Gives each client a game of its own, on a thread of its own, until a stop request. A bad message ends only
/// its connection.
void serve(net::Listener& listener, const ServerOptions& options, const std::stop_token& stop);

}  // namespace skua::birds
