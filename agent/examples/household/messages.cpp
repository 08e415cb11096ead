#include "agent/examples/household/messages.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/strong_id.h"

namespace skua::household {
namespace {

constexpr std::size_t kLengthDigits = 6;
constexpr std::array kActionNames = {"move", "pick-up", "put-down", "wait", "done"};

Cell cell_from(const Json& pair) {
  const auto coordinate = [&](std::size_t place) {
    return static_cast<int>(std::clamp(pair.at(place).get<double>(), -1e4, 1e4));
  };
  return {coordinate(0), coordinate(1)};
}

}  // namespace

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

Json describe(const Action& action) {
  return {{"action", kActionNames[index(action.kind)]},
          {"cell", {action.cell.x, action.cell.y}},
          {"thing", action.thing}};
}

Action action_from(const Json& message) {
  const auto name = std::ranges::find(kActionNames, message.at("action").get<std::string>());
  if (name == kActionNames.end()) throw net::ConnectionError("the action is unknown");
  return {static_cast<Action::Kind>(name - kActionNames.begin()),
          cell_from(message.value("cell", Json{0, 0})), message.value("thing", std::size_t{0})};
}

}  // namespace skua::household
