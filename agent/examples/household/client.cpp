#include "agent/examples/household/client.h"

#include <nlohmann/json.hpp>

#include "agent/examples/household/messages.h"

namespace skua::household {

Client::Client(std::uint16_t port, Role role, std::size_t stage, const std::stop_token& stop)
    : connection_(net::Connection::open("127.0.0.1", port, stop)) {
  send(connection_, {{"role", role == Role::player ? "player" : "viewer"}, {"stage", stage}});
  const Json welcome = receive(connection_);
  if (role == Role::player) actor_ = welcome.at("actor").get<std::size_t>();
}

void Client::play(const Player& player) {
  for (Action action; action.kind != Action::Kind::done && connection_.wait_for_data();) {
    action = player(room_from(receive(connection_)), actor_);
    send(connection_, describe(action));
  }
}

void Client::watch(const std::function<void(const Room&)>& show) {
  while (connection_.wait_for_data()) show(room_from(receive(connection_)));
}

}  // namespace skua::household
