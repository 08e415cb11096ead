#pragma once

// The household's server and the part that all its clients share. docs/library.md has the messages.

#include <functional>

#include "agent/examples/household/room.h"
#include "support/net/tcp.h"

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

class Client {
 public:
  enum class Role { player, viewer };
  /// Returns once the server has let it in. Throws net::ConnectionError.
  Client(std::uint16_t port, Role role, std::size_t stage, const std::stop_token& stop = {});

  using Player = std::function<Action(const Room&, std::size_t actor)>;
  /// Until the player is done.
  void play(const Player& player);
  /// Until the server ends.
  void watch(const std::function<void(const Room&)>& show);

 private:
  net::Connection connection_;
  std::size_t actor_ = 0;
};

}  // namespace skua::household
