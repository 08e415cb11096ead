#include "agent/examples/household/network.h"

#include <algorithm>
#include <future>
#include <list>
#include <thread>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/json.h"
#include "support/strong_id.h"

namespace skua::household {
namespace {

constexpr std::size_t kLengthDigits = 6;
constexpr std::size_t kMostClients = 64;
/// Turns in a row in which a player did nothing, or nothing that was allowed.
constexpr int kMostIdleTurns = 100;
constexpr std::array kActionNames = {"move", "pick-up", "put-down", "wait", "done"};

void send(net::Connection& connection, const Json& message) {
  const std::string text = json_text(message);
  connection.write(fmt::format("{:0{}}{}", text.size(), kLengthDigits, text));
}

Json receive(net::Connection& connection) {
  const std::string length = connection.read(kLengthDigits);
  if (length.find_first_not_of("0123456789") != std::string::npos)
    throw net::ConnectionError("a message must start with six digits");
  return parse_json({"the message", connection.read(std::stoul(length))});
}

Cell cell_from(const Json& pair) {
  const auto coordinate = [&](std::size_t place) {
    return static_cast<int>(std::clamp(pair.at(place).get<double>(), -1e4, 1e4));
  };
  return {coordinate(0), coordinate(1)};
}

Json describe(const Room& room) {
  Json state{{"size", {room.walls.size().x, room.walls.size().y}},
             {"walls", Json::array()},
             {"things", Json::array()},
             {"actors", Json::array()}};
  for (const Cell cell : room.walls.cells()) {
    if (room.walls[cell] != 0) state["walls"].push_back({cell.x, cell.y});
  }
  for (const Thing& thing : room.things)
    state["things"].push_back({{"weight", thing.weight},
                               {"cell", {thing.cell.x, thing.cell.y}},
                               {"carrier", thing.carrier ? Json(*thing.carrier) : Json()}});
  for (const Actor& actor : room.actors)
    state["actors"].push_back({{"cell", {actor.cell.x, actor.cell.y}},
                               {"capacity", actor.capacity},
                               {"steps", actor.steps},
                               {"present", actor.is_present}});
  return state;
}

Room room_from(const Json& state) {
  Room room{Grid<char>(cell_from(state.at("size")), 0)};
  for (const Json& wall : state.at("walls")) room.walls[cell_from(wall)] = 1;
  for (const Json& thing : state.at("things")) {
    room.things.push_back({thing.at("weight").get<int>(), cell_from(thing.at("cell"))});
    if (!thing.at("carrier").is_null()) room.things.back().carrier = thing["carrier"].get<std::size_t>();
  }
  for (const Json& actor : state.at("actors"))
    room.actors.push_back({cell_from(actor.at("cell")), actor.at("capacity").get<int>(),
                           actor.at("steps").get<int>(), actor.at("present").get<bool>()});
  return room;
}

Action action_from(const Json& message) {
  const auto name = std::ranges::find(kActionNames, message.at("action").get<std::string>());
  if (name == kActionNames.end()) throw net::ConnectionError("the action is unknown");
  return {static_cast<Action::Kind>(name - kActionNames.begin()),
          cell_from(message.value("cell", Json{0, 0})), message.value("thing", std::size_t{0})};
}

class Server {
 public:
  Server(const ServerOptions& options, const std::stop_token& stop)
      : options_(options), stop_(stop), stages_(options.stages) {}

  std::vector<Room> run(net::Listener& listener) {
    const std::jthread door([&](const std::stop_token& closing) { open_door(listener, closing); });
    bool has_begun = false;
    while (!has_begun ||
           std::ranges::any_of(guests_, [](const Guest& guest) { return guest.actor.has_value(); })) {
      if (stop_.stop_requested()) throw Stopped(StopReason::interrupted);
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

Client::Client(std::uint16_t port, Role role, std::size_t stage, const std::stop_token& stop)
    : connection_(net::Connection::open("127.0.0.1", port, stop)) {
  send(connection_, {{"role", role == Role::player ? "player" : "viewer"}, {"stage", stage}});
  const Json welcome = receive(connection_);
  if (role == Role::player) actor_ = welcome.at("actor").get<std::size_t>();
}

void Client::play(const Player& player) {
  for (Action action; action.kind != Action::Kind::done && connection_.wait_for_data();) {
    action = player(room_from(receive(connection_)), actor_);
    send(connection_, {{"action", kActionNames[index(action.kind)]},
                       {"cell", {action.cell.x, action.cell.y}},
                       {"thing", action.thing}});
  }
}

void Client::watch(const std::function<void(const Room&)>& show) {
  while (connection_.wait_for_data()) show(room_from(receive(connection_)));
}

}  // namespace skua::household
