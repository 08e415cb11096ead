#include "agent/examples/household/server.h"

#include <algorithm>
#include <future>
#include <list>
#include <thread>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/examples/household/messages.h"

namespace skua::household {
namespace {

constexpr std::size_t kMostClients = 64;
/// Turns in a row in which a player did nothing, or nothing that was allowed.
constexpr int kMostIdleTurns = 100;

class Server {
 public:
  Server(const ServerOptions& options, const std::stop_token& stop)
      : options_(options), stop_(stop), stages_(options.stages) {}

  std::vector<Room> run(net::Listener& listener) {
    const std::jthread door([&](const std::stop_token& closing) { open_door(listener, closing); });
    bool has_begun = false;
    while (!has_begun ||
           std::ranges::any_of(guests_, [](const Guest& guest) { return guest.actor.has_value(); })) {
      throw_if_requested(stop_);
      let_in();
      has_begun |= joined_ >= options_.clients_to_start;
      if (has_begun) play_round();
      std::this_thread::sleep_for(has_begun ? options_.pause_between_rounds : Seconds(0.001));
    }
    return stages_;
  }

 private:
  struct Guest {
    net::Connection connection;
    std::size_t stage = 0;
    std::optional<std::size_t> actor = std::nullopt;
    std::string refusal{};
    int idle_turns = 0;
    bool has_left = false;
  };
  using Greeting = std::pair<net::Connection, Json>;

  /// Each greeting is awaited on its own thread, so that a silent client holds nobody up.
  void open_door(net::Listener& listener, const std::stop_token& closing) {
    while (!closing.stop_requested()) {
      try {
        net::Connection connection = listener.accept(closing);
        connection.patience = options_.patience;
        const std::scoped_lock lock(mutex_);
        if (arrivals_.size() >= kMostClients) continue;
        arrivals_.push_back(std::async(std::launch::async, [own = std::move(connection)]() mutable {
          Json hello = receive(own);
          return Greeting{std::move(own), std::move(hello)};
        }));
      } catch (const std::exception&) {
        std::this_thread::sleep_for(Seconds(0.001));
      }
    }
  }

  void let_in() {
    const std::scoped_lock lock(mutex_);
    arrivals_.remove_if([&](std::future<Greeting>& arrival) {
      if (arrival.wait_for(Seconds(0)) != std::future_status::ready) return false;
      try {
        auto [connection, hello] = arrival.get();
        const auto stage = hello.value("stage", std::size_t{0});
        const bool plays = hello.at("role") == "player";
        if (!plays && hello.at("role") != "viewer")
          throw net::ConnectionError("the role must be player or viewer");
        if (stage >= stages_.size() || guests_.size() >= kMostClients)
          throw net::ConnectionError("no such stage, or it is full");
        guests_.push_back({std::move(connection), stage, plays ? stages_[stage].admit() : std::nullopt});
        attend(guests_.back(), [&](Guest& guest) {
          send(guest.connection, {{"actor", guest.actor ? Json(*guest.actor) : Json()}});
        });
        ++joined_;
      } catch (const std::exception& error) {
        options_.log(fmt::format("A client was turned away: {}", error.what()));
      }
      return true;
    });
  }

  void attend(Guest& guest, const std::function<void(Guest&)>& exchange) {
    try {
      if (!guest.has_left) exchange(guest);
    } catch (const std::exception& error) {
      options_.log(fmt::format("{} was dropped: {}", guest.connection.peer(), error.what()));
      guest.has_left = true;
    }
    if (guest.has_left && guest.actor) stages_[guest.stage].actors[*guest.actor].is_present = false;
  }

  void give_turn(Guest& player) {
    Room& room = stages_[player.stage];
    Json state = describe(room);
    if (!player.refusal.empty()) state["refused"] = player.refusal;
    send(player.connection, state);
    const Action action = action_from(receive(player.connection));
    player.refusal = room.apply(*player.actor, action);
    player.idle_turns =
        action.kind == Action::Kind::wait || !player.refusal.empty() ? player.idle_turns + 1 : 0;
    if (player.idle_turns > kMostIdleTurns)
      throw net::ConnectionError("it has done nothing for too many turns");
    player.has_left = action.kind == Action::Kind::done;
    for (Guest& viewer : guests_) {
      if (!viewer.actor && viewer.stage == player.stage)
        attend(viewer, [&](Guest& guest) { send(guest.connection, describe(room)); });
    }
  }

  void play_round() {
    for (Guest& guest : guests_) {
      if (guest.actor) attend(guest, [&](Guest& player) { give_turn(player); });
    }
    guests_.remove_if([](const Guest& guest) { return guest.has_left; });
  }

  const ServerOptions& options_;
  const std::stop_token& stop_;
  std::vector<Room> stages_;
  std::mutex mutex_;
  std::list<std::future<Greeting>> arrivals_;
  std::list<Guest> guests_;
  std::size_t joined_ = 0;
};

}  // namespace

std::vector<Room> serve(net::Listener& listener, const ServerOptions& options, const std::stop_token& stop) {
  return Server(options, stop).run(listener);
}

}  // namespace skua::household
