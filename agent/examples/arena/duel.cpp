#include "agent/examples/arena/duel.h"

#include <algorithm>

namespace skua::arena {
namespace {

constexpr Cell kMazeSize{21, 15};
constexpr int kSightCells = 7;
constexpr int kHearingCells = 3;
constexpr int kTicksPerStep = 2;
constexpr int kTicksPerShot = 4;
constexpr int kItemReturnsAfterTicks = 200;
constexpr int kItemsOfEachKind = 3;
constexpr int kMostAmmo = 50;
constexpr long kLongestDuelTicks = 3000;
constexpr int kBotLowHealth = 40;
constexpr std::size_t kStopsInRound = 4;

}  // namespace

// Corridors between pillars, some of them closed.
Maze::Maze(Random& random) : walls(kMazeSize, 0), distances(kMazeSize, {}) {
  const auto open = [&](Cell cell) { return is_open(cell); };
  for (const Cell cell : walls.cells())
    walls[cell] = cell.x == 0 || cell.y == 0 || cell.x + 1 == kMazeSize.x || cell.y + 1 == kMazeSize.y ||
                          (cell.x % 2 == 0 && cell.y % 2 == 0)
                      ? 1
                      : 0;
  for (const Cell cell : walls.cells()) {
    if (!is_open(cell) || (cell.x + cell.y) % 2 == 0 || !random.chance(0.3)) continue;
    const Cell side = cell.x % 2 == 0 ? Cell{1, 0} : Cell{0, 1};
    walls[cell] = 1;
    if (steps_from(cell - side, kMazeSize, open)[cell + side] == kUnreachable) walls[cell] = 0;
  }
  for (const Cell cell : walls.cells()) {
    if (!is_open(cell)) continue;
    open_cells.push_back(cell);
    distances[cell] = steps_from(cell, kMazeSize, open);
  }
}

bool Maze::is_in_sight(Cell from, Cell to) const {
  return (from.x == to.x || from.y == to.y) && distance(from, to) <= kSightCells &&
         steps(from, to) == distance(from, to);
}

Cell Maze::towards(Cell from, Cell to) const {
  for (const Cell direction : kDirections) {
    if (is_open(from + direction) && steps(from + direction, to) < steps(from, to)) return from + direction;
  }
  return from;
}

Duel::Duel(std::uint64_t seed)
    : random(seed), maze(random), fighters{{{maze.open_cells.front()}, {maze.open_cells.back()}}} {
  while (std::ssize(items) < 2 * kItemsOfEachKind) {
    const Cell cell = maze.open_cells[random.below(maze.open_cells.size())];
    if (std::ranges::count(items, cell, &Item::cell) == 0)
      items.push_back({items.size() % 2 == 0 ? Item::Kind::health : Item::Kind::ammo, cell});
  }
}

Senses Duel::senses(std::size_t fighter) const {
  const Cell here = fighters[fighter].cell;
  const Cell there = fighters[1 - fighter].cell;
  const bool sees = maze.is_in_sight(here, there);
  return {tick, fighters[fighter], items,
          sees || maze.steps(here, there) <= kHearingCells ? std::optional(there) : std::nullopt, sees};
}

void Duel::take_items(Fighter& fighter) {
  for (Item& item : items) {
    if (item.cell != fighter.cell || item.absent_ticks > 0 || fighter.health <= 0) continue;
    item.absent_ticks = kItemReturnsAfterTicks;
    if (item.kind == Item::Kind::health)
      fighter.health = std::min(kMostHealth, fighter.health + kHealthBonus);
    if (item.kind == Item::Kind::ammo) fighter.ammo = std::min(kMostAmmo, fighter.ammo + kAmmoBonus);
  }
}

// Both act on what they saw at the start of the tick, so neither is favoured.
void Duel::advance(const std::array<Order, 2>& orders) {
  ++tick;
  const bool are_in_sight = maze.is_in_sight(fighters[0].cell, fighters[1].cell);
  for (std::size_t i = 0; i < fighters.size(); ++i) {
    Fighter& fighter = fighters[i];
    if (fighter.busy_ticks > 0) {
      --fighter.busy_ticks;
    } else if (orders[i].fires && fighter.ammo > 0) {
      --fighter.ammo;
      fighter.busy_ticks = kTicksPerShot - 1;
      fighter.fired_at = tick;
      if (!are_in_sight || !random.chance(kHitChance)) continue;
      fighters[1 - i].health -= kDamage;
      fighters[1 - i].hurt_at = tick;
      fighter.damage_dealt += kDamage;
    } else if (orders[i].step && distance(*orders[i].step, fighter.cell) == 1 &&
               maze.is_open(*orders[i].step)) {
      fighter.cell = *orders[i].step;
      fighter.busy_ticks = kTicksPerStep - 1;
    }
  }
  for (Item& item : items) item.absent_ticks = std::max(0, item.absent_ticks - 1);
  const auto first = static_cast<std::size_t>(tick % 2);
  take_items(fighters[first]);
  take_items(fighters[1 - first]);
}

bool Duel::is_over() const {
  return tick >= kLongestDuelTicks || fighters[0].health <= 0 || fighters[1].health <= 0;
}

Bot::Bot(const Maze& maze, std::uint64_t seed) : maze_(maze) {
  Random random(~seed);
  while (round_.size() < kStopsInRound)
    round_.push_back(maze.open_cells[random.below(maze.open_cells.size())]);
}

Bot::Mode Bot::next_mode(const Senses& senses) const {
  const bool can_heal = std::ranges::any_of(senses.items, [](const Item& item) {
    return item.kind == Item::Kind::health && item.absent_ticks == 0;
  });
  if (senses.self.ammo == 0) return Mode::rearm;
  if (senses.sees_enemy) return Mode::attack;
  if (senses.self.health < kBotLowHealth && can_heal) return Mode::heal;
  const bool has_trail = (mode_ == Mode::attack || mode_ == Mode::chase) && senses.self.cell != last_seen_;
  return senses.enemy || has_trail ? Mode::chase : Mode::patrol;
}

Order Bot::act(const Senses& senses) {
  const Cell here = senses.self.cell;
  last_seen_ = senses.enemy.value_or(last_seen_);
  mode_ = next_mode(senses);
  if (mode_ == Mode::attack) return {.fires = true};
  if (mode_ == Mode::chase) return {maze_.towards(here, last_seen_)};
  if (mode_ == Mode::patrol) {
    if (here == round_[next_stop_]) next_stop_ = (next_stop_ + 1) % round_.size();
    return {maze_.towards(here, round_[next_stop_])};
  }
  const Item::Kind wanted = mode_ == Mode::heal ? Item::Kind::health : Item::Kind::ammo;
  const auto effort = [&](const Item& item) {
    return item.kind == wanted ? maze_.steps(here, item.cell) + item.absent_ticks : kUnreachable;
  };
  return {maze_.towards(here, std::ranges::min(senses.items, {}, effort).cell)};
}

}  // namespace skua::arena
