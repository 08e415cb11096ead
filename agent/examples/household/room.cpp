#include "agent/examples/household/room.h"

#include <algorithm>
#include <queue>

#include "support/random.h"

namespace skua::household {
namespace {

constexpr int kCapacity = 14;
constexpr int kBoxWeight = 6;
constexpr int kHeaviestThing = 6;

}  // namespace

Room Room::random(std::uint64_t seed, Cell size, int things) {
  constexpr int kTriesEach = 100;
  Random random(seed);
  Room room{Grid<char>(size, 0)};
  const std::vector<Cell> cells = room.walls.cells();
  const auto draw = [&]() -> std::optional<Cell> {
    for (int tries = 0; tries < kTriesEach; ++tries) {
      const Cell cell = cells[1 + random.below(cells.size() - 1)];
      if (room.is_free(cell) && room.can_spare(cell, cells[0])) return cell;
    }
    return std::nullopt;
  };
  for (std::size_t i = 0; i < cells.size() / 5; ++i) {
    if (const std::optional<Cell> cell = draw()) room.walls[*cell] = 1;
  }
  for (int i = 0; i < things; ++i) {
    if (const std::optional<Cell> cell = draw())
      room.things.push_back({1 + static_cast<int>(random.below(kHeaviestThing)), *cell});
  }
  return room;
}

bool Room::is_free(Cell cell) const {
  return walls.contains(cell) && walls[cell] == 0 &&
         std::ranges::none_of(things,
                              [&](const Thing& thing) { return !thing.carrier && thing.cell == cell; }) &&
         std::ranges::none_of(actors,
                              [&](const Actor& actor) { return actor.is_present && actor.cell == cell; });
}

bool Room::can_spare(Cell cell, Cell from) const {
  const Grid<int> before = steps_from(from, walls.size(), [&](Cell other) { return is_free(other); });
  const Grid<int> after =
      steps_from(from, walls.size(), [&](Cell other) { return other != cell && is_free(other); });
  const auto adjoins = [](const Grid<int>& steps, Cell place) {
    return std::ranges::any_of(kDirections, [&](Cell side) {
      return steps.contains(place + side) && steps[place + side] != kUnreachable;
    });
  };
  return std::ranges::all_of(walls.cells(),
                             [&](Cell other) {
                               return other == cell || before[other] == kUnreachable ||
                                      after[other] != kUnreachable;
                             }) &&
         std::ranges::all_of(things, [&](const Thing& thing) {
           return thing.carrier || !adjoins(before, thing.cell) || adjoins(after, thing.cell);
         });
}

int Room::room_left(std::size_t actor) const {
  int left = actors.at(actor).capacity;
  for (const Thing& thing : things) left -= thing.carrier == actor ? thing.weight : 0;
  return left;
}

int Room::carried(std::size_t actor) const {
  return static_cast<int>(std::ranges::count(things, std::optional(actor), &Thing::carrier));
}

std::optional<std::size_t> Room::admit() {
  for (const Cell cell : walls.cells()) {
    if (!is_free(cell)) continue;
    things.push_back({kBoxWeight, cell, actors.size()});
    actors.push_back({cell, kCapacity});
    return actors.size() - 1;
  }
  return std::nullopt;
}

std::string Room::apply(std::size_t actor, const Action& action) {
  using Kind = Action::Kind;
  if (action.kind == Kind::wait || action.kind == Kind::done) return "";
  Actor& self = actors.at(actor);
  if (action.kind != Kind::move && action.thing >= things.size()) return "there is no such thing";
  if (action.kind == Kind::pick_up) {
    Thing& thing = things[action.thing];
    if (thing.carrier || distance(thing.cell, self.cell) > 1)
      return "the thing does not lie next to the actor";
    if (thing.weight > room_left(actor)) return "the thing is too heavy";
    thing.carrier = actor;
  } else if (!is_free(action.cell) || distance(action.cell, self.cell) != 1) {
    return "the cell is not a free one next to the actor";
  } else if (action.kind == Kind::move) {
    self.cell = action.cell;
  } else if (things[action.thing].carrier != actor) {
    return "the actor does not carry the thing";
  } else {
    things[action.thing] = {things[action.thing].weight, action.cell};
  }
  ++self.steps;
  return "";
}

std::optional<std::vector<Cell>> find_path(const Room& room, Cell from, Cell to) {
  Grid<int> costs(room.walls.size(), kUnreachable);
  Grid<Cell> parents(room.walls.size(), from);
  using Entry = std::pair<int, Cell>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  costs[from] = 0;
  for (open.emplace(0, from); !open.empty();) {
    const Cell cell = open.top().second;
    open.pop();
    if (distance(cell, to) <= 1) {
      std::vector<Cell> path;
      for (Cell back = cell; back != from; back = parents[back]) path.insert(path.begin(), back);
      return path;
    }
    for (const Cell direction : kDirections) {
      const Cell next = cell + direction;
      if (!room.is_free(next) || costs[next] <= costs[cell] + 1) continue;
      costs[next] = costs[cell] + 1;
      parents[next] = cell;
      open.emplace(costs[next] + distance(next, to), next);
    }
  }
  return std::nullopt;
}

}  // namespace skua::household
