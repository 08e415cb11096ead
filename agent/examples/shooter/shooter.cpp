#include "agent/examples/shooter/shooter.h"

#include <algorithm>

#include <fmt/format.h>

#include "support/budget.h"

namespace skua::shooter {
namespace {

constexpr Cell kYardSize{5, 4};
constexpr int kWalls = 4;
constexpr std::size_t kMostTicks = 200;
constexpr double kPlayerMoveChance = 0.3;
constexpr std::array kDirectionNames = {"north", "south", "west", "east"};

}  // namespace

bool GameObject::has(std::string_view tag) const {
  return std::ranges::count(tags, tag) > 0;
}

Yard::Yard(std::uint64_t seed) : random(seed), walls(kYardSize, 0) {
  std::vector<Cell> open = walls.cells();
  const auto draw = [&] {
    return *std::next(open.begin(), static_cast<std::ptrdiff_t>(random.below(open.size())));
  };
  while (std::ssize(open) > kYardSize.x * kYardSize.y - kWalls) {
    const Cell wall = draw();
    walls[wall] = 1;
    const Grid<int> steps =
        steps_from(open[wall == open[0] ? 1 : 0], kYardSize, [&](Cell cell) { return is_open(cell); });
    if (std::ranges::any_of(open, [&](Cell cell) { return cell != wall && steps[cell] == kUnreachable; })) {
      walls[wall] = 0;
    } else {
      std::erase(open, wall);
    }
  }
  for (const Cell cell : open)
    objects.push_back({fmt::format("spot-{}-{}", cell.x, cell.y), {"location"}, cell});
  for (std::size_t i = 0; i < kDirections.size(); ++i)
    objects.push_back({kDirectionNames[i], {"direction"}, kDirections[i]});
  character = open.front();
  player = &objects.emplace_back(GameObject{"player", {"player"}, open.back()});
  objects.push_back({"pistol", {"weapon", "gun", "shiny"}, draw()});
  objects.push_back({"dagger", {"weapon", "knife"}, draw()});
  objects.push_back({"barrel", {"scenery"}, draw()});
}

bool Yard::sees(Cell from, Cell to, Cell direction) const {
  for (Cell cell = from + direction; is_open(cell); cell = cell + direction) {
    if (cell == to) return true;
  }
  return false;
}

void Yard::move_player() {
  const Cell next = player->cell + kDirections[random.below(kDirections.size())];
  if (random.chance(kPlayerMoveChance) && is_open(next)) player->cell = next;
}

Sensor::Sensor(Yard& yard, World& world) : yard_(yard), world_(world) {
  for (GameObject& object : yard.objects) {
    const Object known = world.add(object.name, object.tags, &object);
    if (object.has("location")) places_[object.cell] = known;
    if (object.has("direction")) directions_[object.cell] = known;
    if (object.has("weapon")) weapons_.push_back(known);
  }
  for (const auto& [from, here] : places_) {
    for (const auto& [step, direction] : directions_) {
      if (yard.is_open(from + step)) world.set("next-to", {here, places_.at(from + step), direction});
      for (Cell to = from + step; yard.is_open(to); to = to + step)
        world.set("in-line", {here, places_.at(to), direction});
    }
  }
  world.may_change("player-at");
}

void Sensor::update() {
  for (const char* predicate : {"at", "facing", "player-at", "lies", "holding"}) world_.clear(predicate);
  world_.set("at", {places_.at(yard_.character)});
  world_.set("facing", {directions_.at(yard_.facing)});
  world_.set("player-at", {places_.at(yard_.player->cell)});
  world_.set("empty-handed", {}, yard_.weapon == nullptr);
  for (const Object& weapon : weapons_) {
    if (weapon.game_object == yard_.weapon) world_.set("holding", {weapon});
    if (yard_.weapon == nullptr) world_.set("lies", {weapon, places_.at(weapon.as<GameObject>().cell)});
  }
}

const Domain& ActionManager::domain() {
  static const Domain domain =
      DomainBuilder("shooter")
          .type("location")
          .type("direction")
          .type("weapon")
          .predicate("at", "?l - location")
          .predicate("facing", "?d - direction")
          .predicate("player-at", "?l - location")
          .predicate("next-to", "?a ?b - location ?d - direction")
          .predicate("in-line", "?a ?b - location ?d - direction")
          .predicate("lies", "?w - weapon ?l - location")
          .predicate("holding", "?w - weapon")
          .predicate("gun", "?w - weapon")
          .predicate("knife", "?w - weapon")
          .predicate("empty-handed")
          .predicate("player-down")
          .action("move", "?a ?b - location ?d - direction", "(at ?a) (facing ?d) (next-to ?a ?b ?d)",
                  "(not (at ?a)) (at ?b)")
          .action("turn", "?from ?to - direction", "(facing ?from) (not (= ?from ?to))",
                  "(not (facing ?from)) (facing ?to)")
          .action("pick-up", "?w - weapon ?l - location", "(at ?l) (lies ?w ?l) (empty-handed)",
                  "(not (empty-handed)) (holding ?w) (not (lies ?w ?l))")
          .action("shoot", "?a ?b - location ?d - direction ?w - weapon",
                  "(at ?a) (player-at ?b) (facing ?d) (in-line ?a ?b ?d) (holding ?w) (gun ?w)",
                  "(player-down)")
          .action("stab", "?l - location ?w - weapon", "(at ?l) (player-at ?l) (holding ?w) (knife ?w)",
                  "(player-down)")
          .build();
  return domain;
}

void ActionManager::perform(const Step& step, Yard& yard) {
  const auto argument = [&](std::size_t place) -> const GameObject& {
    return step.arguments.at(place).as<GameObject>();
  };
  const auto holds = [&](std::string_view tag) { return yard.weapon != nullptr && yard.weapon->has(tag); };
  if (step.action == "move" && argument(1).cell == yard.character + yard.facing) {
    yard.character = argument(1).cell;
  } else if (step.action == "turn") {
    yard.facing = argument(1).cell;
  } else if (step.action == "pick-up" && argument(0).cell == yard.character) {
    yard.weapon = &argument(0);
  } else if ((step.action == "shoot" && holds("gun") &&
              yard.sees(yard.character, yard.player->cell, yard.facing)) ||
             (step.action == "stab" && holds("knife") && yard.character == yard.player->cell)) {
    yard.is_player_down = true;
  } else {
    throw std::logic_error("the game does not allow this " + step.action);
  }
}

Brain::Brain(Yard& yard, Search search)
    : yard_(yard), world_(ActionManager::domain()), sensor_(yard, world_), options_{.search = search} {
  world_.goal("player-down");
  if (search != Search::best_first) return;
  // The way to the nearest weapon, if it has none, and then to the player.
  options_.heuristic = [this, cells = yard.walls.cells()](const State& state) {
    const Cell here = *std::ranges::find_if(
        cells, [&](Cell cell) { return yard_.is_open(cell) && state.holds("at", {sensor_.place_at(cell)}); });
    if (!state.holds("empty-handed")) return distance(here, yard_.player->cell);
    int nearest = kUnreachable;
    for (const GameObject& object : yard_.objects) {
      if (object.has("weapon"))
        nearest =
            std::min(nearest, distance(here, object.cell) + 1 + distance(object.cell, yard_.player->cell));
    }
    return nearest;
  };
}

Plan Brain::think() {
  sensor_.update();
  return world_.plan(options_);
}

void Game::tick() {
  // Depth-first plans that were swapped at every step could go round in circles, so a plan is kept unless the
  // new one is shorter or the player has moved.
  const Stopwatch stopwatch;
  Plan fresh = brain.think();
  plan_seconds.push_back(stopwatch.elapsed().count());
  if (plan.steps.empty() || fresh.steps.size() < plan.steps.size()) plan = std::move(fresh);
  ActionManager::perform(plan.steps.at(0), yard);
  plan.steps.erase(plan.steps.begin());
  const Cell before = yard.player->cell;
  if (!yard.is_player_down) yard.move_player();
  if (yard.player->cell != before) plan.steps.clear();
}

bool Game::is_over() const {
  return yard.is_player_down || plan_seconds.size() >= kMostTicks;
}

}  // namespace skua::shooter
