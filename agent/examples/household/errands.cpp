#include "agent/examples/household/players.h"

namespace skua::household {

Action fetch(const Room& room, std::size_t actor, std::size_t thing) {
  const auto path = find_path(room, room.actors[actor].cell, room.things[thing].cell);
  if (!path) return {Action::Kind::wait};
  return path->empty() ? Action{Action::Kind::pick_up, {}, thing} : Action{Action::Kind::move, path->front()};
}

Action put_aside(const Room& room, std::size_t actor, std::size_t thing) {
  const Cell here = room.actors[actor].cell;
  Room without_actor = room;
  without_actor.actors[actor].is_present = false;
  const Grid<int> steps = steps_from(here, room.walls.size(), [&](Cell cell) { return room.is_free(cell); });
  std::optional<Cell> best;
  for (const Cell cell : room.walls.cells()) {
    if (cell != here && steps[cell] < (best ? steps[*best] : kUnreachable) &&
        without_actor.can_spare(cell, here))
      best = cell;
  }
  if (!best) return {Action::Kind::wait};
  return steps[*best] == 1 ? Action{Action::Kind::put_down, *best, thing}
                           : Action{Action::Kind::move, find_path(room, here, *best).value().front()};
}

}  // namespace skua::household
