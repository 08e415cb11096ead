#include "cli/examples/views.h"

#include <fmt/format.h>

#include "support/strong_id.h"

namespace skua::cli {
namespace {

constexpr double kBar = 44;
constexpr Colour kInk{0x141C2B};
constexpr Colour kWhite{0xFFFFFF};
constexpr Colour kOurs{0x2F86D6};
constexpr Colour kTheirs{0xE0503C};

/// A floor plan on a canvas.
struct Floor {
  Canvas& canvas;
  Spot origin;
  double side;

  Spot centre(Cell cell) const { return origin + Spot{cell.x + 0.5, cell.y + 0.5} * side; }
  void square(Cell cell, double share, Colour colour, double rounding = 0) const {
    canvas.box(centre(cell) + Spot{-side, -side} * (share / 2), Spot{side, side} * share, colour,
               rounding * side);
  }
  void lay(const Grid<char>& walls) const {
    for (const Cell cell : walls.cells())
      square(cell, 1, {(cell.x + cell.y) % 2 == 0 ? 0xE9E3D5U : 0xE2DBCBU});
    for (const Cell cell : walls.cells()) {
      if (walls[cell] != 0) square(cell, 1, {0x3D485C});
    }
  }
  void figure(Cell cell, Colour colour, Cell facing = {}) const {
    canvas.ellipse(centre(cell), Spot{side, side} * 0.33, colour);
    for (const double eye : {-0.11, 0.11})
      canvas.ellipse(centre(cell) + Spot{eye + 0.12 * facing.x, 0.14 * facing.y - 0.04} * side,
                     Spot{side, side} * 0.06, kWhite);
  }
};

Canvas blank(Spot extent) {
  Canvas canvas{extent + Spot{0, kBar}};
  canvas.box({}, canvas.size, kInk);
  return canvas;
}

void draw_weapon(Canvas& canvas, Spot at, const shooter::GameObject& weapon) {
  if (weapon.has("gun")) {
    canvas.box(at + Spot{-22, -10}, {44, 11}, kInk, 3);
    canvas.box(at + Spot{-22, -6}, {12, 24}, kInk, 3);
  } else {
    canvas.polygon({at + Spot{-6, -6}, at + Spot{28, -2}, at + Spot{-6, 6}}, {0x8793A3});
    canvas.box(at + Spot{-24, -4}, {19, 8}, {0x7A4A21}, 3);
  }
}

}  // namespace

Canvas draw(const shooter::Game& game) {
  constexpr double kSide = 130;
  const shooter::Yard& yard = game.yard;
  Canvas canvas = blank({kSide * yard.walls.size().x, kSide * yard.walls.size().y});
  const Floor floor{canvas, {0, kBar}, kSide};
  floor.lay(yard.walls);
  for (const Step& step : game.plan.steps) {
    if (step.action != "move" && step.action != "shoot") continue;
    canvas.line(floor.centre(step.arguments[0].as<shooter::GameObject>().cell),
                floor.centre(step.arguments[1].as<shooter::GameObject>().cell), 6,
                {step.action == "move" ? kOurs.rgb : kTheirs.rgb, 0.45});
  }
  floor.figure(yard.player->cell, yard.is_player_down ? Colour{0x999999} : kTheirs);
  floor.figure(yard.character, kOurs, yard.facing);
  for (const shooter::GameObject& object : yard.objects) {
    if (object.has("scenery"))
      canvas.ellipse(floor.centre(object.cell) + Spot{-44, -44}, {14, 14}, {0xA9793F});
    if (object.has("weapon"))
      draw_weapon(canvas,
                  floor.centre(&object == yard.weapon ? yard.character : object.cell) +
                      Spot{object.has("gun") ? 30.0 : -30.0, 42},
                  object);
  }
  const std::string next =
      game.plan.steps.empty()
          ? "Thinking"
          : fmt::format("Next: {}. Steps to go: {}", game.plan.steps[0].action, game.plan.steps.size());
  canvas.text({14, 14}, 3, yard.is_player_down ? "The player is down" : next, kWhite);
  return canvas;
}

Canvas draw(const std::vector<household::Room>& rooms, const std::vector<std::string>& names) {
  constexpr double kSide = 40;
  const Cell size = rooms.at(0).walls.size();
  const double pitch = kSide * (size.x + 0.5);
  Canvas canvas = blank({pitch * static_cast<double>(rooms.size()) - kSide / 2, kSide * size.y});
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    const household::Room& room = rooms[i];
    const Floor floor{canvas, {pitch * static_cast<double>(i), kBar}, kSide};
    floor.lay(room.walls);
    for (const household::Thing& thing : room.things) {
      if (thing.carrier) continue;
      floor.square(thing.cell, 0.5 + 0.06 * thing.weight, {0xB9772E}, 0.1);
      canvas.centred_text(floor.centre(thing.cell), 3, std::to_string(thing.weight), kWhite);
    }
    for (const household::Actor& actor : room.actors)
      floor.figure(actor.cell, {i == 0 ? kOurs.rgb : kTheirs.rgb, actor.is_present ? 1 : 0.3});
    if (!room.actors.empty())
      canvas.text({floor.origin.x + 10, 14}, 3,
                  fmt::format("{}: {} things, {} steps", names.at(i), room.carried(0), room.actors[0].steps),
                  kWhite);
  }
  return canvas;
}

Canvas draw(const arena::Duel& duel, const arena::Agent& agent) {
  constexpr double kSide = 38;
  constexpr std::array kMoveNames = {"health", "ammo", "attack", "elude"};
  Canvas canvas = blank({kSide * duel.maze.walls.size().x, kSide * duel.maze.walls.size().y});
  const Floor floor{canvas, {0, kBar}, kSide};
  floor.lay(duel.maze.walls);
  const auto& [ours, theirs] = duel.fighters;
  Cell cell = ours.cell;
  for (const arena::Move& move : agent.plan()) {
    for (; cell != move.place; cell = duel.maze.towards(cell, move.place))
      floor.square(cell, 0.18, {kOurs.rgb, 0.5}, 0.09);
  }
  for (const arena::Item& item : duel.items) {
    const bool heals = item.kind == arena::Item::Kind::health;
    floor.square(item.cell, 0.62, {heals ? 0x2E9E5BU : 0xD9971EU, item.absent_ticks > 0 ? 0.2 : 1}, 0.12);
    canvas.centred_text(floor.centre(item.cell), 3, heals ? "H" : "A", kWhite);
  }
  if (duel.tick - std::max(ours.fired_at, theirs.fired_at) < 2)
    canvas.line(floor.centre(ours.cell), floor.centre(theirs.cell), 3, {0xFF9420});
  floor.figure(theirs.cell, kTheirs);
  floor.figure(ours.cell, kOurs);
  const auto status = [](const char* name, const arena::Fighter& fighter) {
    return fmt::format("{} H {} A {}", name, std::max(0, fighter.health), fighter.ammo);
  };
  canvas.text({14, 14}, 3,
              status("Agent", ours) + "  " +
                  (agent.plan().empty() ? "hide" : kMoveNames[index(agent.plan().front().kind)]),
              {0x8CC4F5});
  canvas.text({canvas.size.x - 190, 14}, 3, status("Bot", theirs), {0xF59B8C});
  return canvas;
}

}  // namespace skua::cli
