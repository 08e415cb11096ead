#include "agent/examples/household/match.h"

namespace skua::household {

Match::Match(net::Listener& listener, ServerOptions options, std::vector<Client::Player> players)
    : options_(std::move(options)), players_(std::move(players)), seen_(options_.stages) {
  options_.clients_to_start += 2 * players_.size();
  std::packaged_task<std::vector<Room>(const std::stop_token&)> serving(
      [this, &listener](const std::stop_token& stop) { return serve(listener, options_, stop); });
  end_ = serving.get_future();
  server_ = std::jthread(std::move(serving));
  for (std::size_t stage = 0; stage < players_.size(); ++stage) {
    const auto show = [this, stage](const Room& room) {
      const std::scoped_lock lock(mutex_);
      seen_[stage] = room;
    };
    join(listener.port(), Client::Role::player, stage,
         [this, stage](Client& client) { client.play(players_[stage]); });
    join(listener.port(), Client::Role::viewer, stage, [show](Client& client) { client.watch(show); });
  }
}

// Connecting here, and not on the client's thread, fixes the order of turns.
void Match::join(std::uint16_t port, Client::Role role, std::size_t stage,
                 const std::function<void(Client&)>& act) {
  clients_.emplace_back([this, act, client = Client(port, role, stage, server_.get_stop_token())]() mutable {
    try {
      act(client);
    } catch (const Stopped&) {
      // The match is being closed.
    } catch (const std::exception& error) {
      options_.log(std::string("A client has failed: ") + error.what());
    }
  });
}

std::vector<Room> Match::seen() const {
  const std::scoped_lock lock(mutex_);
  return seen_;
}

}  // namespace skua::household
