#pragma once

#include <future>
#include <mutex>
#include <thread>

#include "agent/examples/household/client.h"
#include "agent/examples/household/server.h"

namespace skua::household {

/// A server, with a player and a viewer for each of its stages, all on threads of their own. Destroying it
/// stops them.
class Match {
 public:
  /// The clients that `options` waits for are in addition to the match's own.
  Match(net::Listener& listener, ServerOptions options, std::vector<Client::Player> players);

  /// Waits for the end, at most this long.
  bool is_over(Seconds patience) const { return end_.wait_for(patience) == std::future_status::ready; }

  /// The stages as the viewers last saw them.
  std::vector<Room> seen() const;

  /// The stages as they ended. Rethrows what the server threw.
  std::vector<Room> result() { return end_.get(); }

 private:
  void join(std::uint16_t port, Client::Role role, std::size_t stage,
            const std::function<void(Client&)>& act);

  ServerOptions options_;
  std::vector<Client::Player> players_;
  mutable std::mutex mutex_;
  std::vector<Room> seen_;
  std::future<std::vector<Room>> end_;
  std::vector<std::jthread> clients_;
  /// Last, so that it is stopped first: the clients heed its token.
  std::jthread server_;
};

}  // namespace skua::household
