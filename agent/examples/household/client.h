#pragma once

#include <functional>

#include "agent/examples/household/room.h"
#include "support/system/tcp.h"

namespace skua::household {

/// The part that all clients share.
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
