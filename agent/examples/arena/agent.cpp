#include "agent/examples/arena/agent.h"

#include <algorithm>

namespace skua::arena {
namespace {

using Kind = Move::Kind;
using Script = loop::Script<Move, Emergency>;

/// The lead in health that it wants before it seeks a fight, and the least at which it takes one that comes.
constexpr int kWantedLead = 85;
constexpr int kLeastLead = 20;
constexpr long kTrailTicks = 15;
constexpr long kLongestPlanTicks = 100;

int shots_to_kill(int health) {
  return static_cast<int>(health / (kDamage * kHitChance)) + 1;
}

/// For each step, whether the agent will by then be fit to fight.
Script with_reactions(std::vector<Move> moves, Fighter self, int enemy_health) {
  Script script{std::move(moves), {}};
  for (const Move& move : script.steps) {
    const bool is_fit = self.health >= enemy_health + kLeastLead && self.ammo >= shots_to_kill(enemy_health);
    const loop::Reaction<Move> fight{Move{Kind::attack, {-1, -1}}};
    const loop::Reaction<Move> flee{Move{Kind::elude, {-1, -1}}};
    // A back that is turned is shot for nothing, so a dash for an item goes on unless the enemy bars it.
    Script::Reactions& rules = script.reactions.emplace_back();
    if (is_fit) {
      rules = {{Emergency::under_attack, fight}, {Emergency::facing_enemy, fight}};
    } else {
      rules = {{Emergency::enemy_in_the_way, {flee.step, true}}};
      if (move.kind == Kind::elude) rules[Emergency::under_attack] = self.ammo > 0 ? fight : flee;
    }
    if (move.kind == Kind::pick_health) self.health += kHealthBonus;
    if (move.kind == Kind::pick_ammo) self.ammo += kAmmoBonus;
  }
  return script;
}

}  // namespace

void RouteMemory::note(const Senses& senses) {
  for (const Cell cell : maze_.open_cells) {
    if (maze_.is_in_sight(senses.self.cell, cell)) looked_at_[cell] = senses.tick;
  }
  if (!senses.enemy) return;
  if (senses.enemy != last_) ++sightings_[*senses.enemy];
  last_ = senses.enemy;
  last_at_ = senses.tick;
}

Cell RouteMemory::expected(const Senses& senses) const {
  constexpr long kForgetTicks = 300;
  if (last_ && senses.tick - last_at_ < kTrailTicks && (senses.enemy || *last_ != senses.self.cell))
    return *last_;
  return std::ranges::max(maze_.open_cells, {}, [&](Cell cell) {
    return (1 + 2 * sightings_[cell]) * std::min(kForgetTicks, senses.tick - looked_at_[cell]) -
           maze_.steps(senses.self.cell, cell);
  });
}

Cell RouteMemory::hideout(const Senses& senses) const {
  return std::ranges::max(maze_.open_cells, {}, [&](Cell cell) {
    const int from_enemy = last_ ? maze_.steps(*last_, cell) : 0;
    return 2 * from_enemy - maze_.steps(senses.self.cell, cell) - 10 * sightings_[cell];
  });
}

Agent::Agent(const Maze& maze, Planner planner, bool pre_empts, loop::Pace pace)
    : maze_(maze),
      planner_(std::move(planner)),
      pre_empts_(pre_empts),
      memory_(maze),
      executive_(*this, pace) {}

Order Agent::act(const Senses& senses) {
  // An item that has just gone, and not into its own hands, tells what the enemy has and where it is.
  Senses known = senses;
  for (std::size_t i = 0; now_ && i < senses.items.size(); ++i) {
    const Item& item = senses.items[i];
    if (item.absent_ticks <= now_->items[i].absent_ticks || item.cell == senses.self.cell) continue;
    if (item.kind == Item::Kind::health) enemy_healing_ += kHealthBonus;
    known.enemy = item.cell;
  }
  memory_.note(known);
  now_ = senses;
  return executive_.tick();
}

int Agent::enemy_health() const {
  return std::min(kMostHealth, kStartHealth + enemy_healing_ - now_->self.damage_dealt);
}

Agent::Job Agent::choose_goal() {
  planned_with_ = *now_;
  const Task task{*now_, memory_.expected(*now_), memory_.hideout(*now_),
                  std::min(kMostHealth, enemy_health() + kWantedLead), shots_to_kill(enemy_health()) + 3};
  return [task, planner = planner_, pre_empts = pre_empts_,
          enemy = enemy_health()](const std::stop_token& stop) {
    std::vector<Move> moves = planner(task, stop);
    // If the full lead is out of reach, it takes what there is before it hides.
    const Item& item = *std::ranges::min_element(task.senses.items, {}, &Item::absent_ticks);
    if (!moves.empty() && moves.front().kind == Kind::elude && item.absent_ticks == 0)
      moves.insert(moves.begin(),
                   {item.kind == Item::Kind::health ? Kind::pick_health : Kind::pick_ammo, item.cell});
    return pre_empts ? with_reactions(std::move(moves), task.senses.self, enemy)
                     : Script{std::move(moves), {}};
  };
}

bool Agent::holds(std::span<const Move> rest) {
  const auto is_taken = [&](const Move& move) {
    return move.kind < Kind::attack && move.place != now_->self.cell &&
           std::ranges::find(now_->items, move.place, &Item::cell)->absent_ticks > 0;
  };
  const bool is_hurt = now_->self.health < planned_with_.self.health && !now_->sees_enemy;
  const bool is_empty = now_->self.ammo == 0 && planned_with_.self.ammo > 0;
  return std::ranges::none_of(rest, is_taken) && !is_hurt && !is_empty &&
         now_->tick - planned_with_.tick < kLongestPlanTicks;
}

std::vector<Emergency> Agent::emergencies(const Move& move) {
  std::vector<Emergency> found;
  if (now_->sees_enemy && now_->tick - now_->self.hurt_at < kTrailTicks)
    found.push_back(Emergency::under_attack);
  if (now_->sees_enemy) found.push_back(Emergency::facing_enemy);
  const Cell here = now_->self.cell;
  if (now_->enemy && !now_->sees_enemy &&
      maze_.steps(here, *now_->enemy) + maze_.steps(*now_->enemy, move.place) ==
          maze_.steps(here, move.place))
    found.push_back(Emergency::enemy_in_the_way);
  return found;
}

std::optional<Order> Agent::perform(const Move& move) {
  const Cell here = now_->self.cell;
  if (move.kind == Kind::attack && now_->sees_enemy && now_->self.ammo > 0) return Order{.fires = true};
  // A reaction has no place of its own.
  if (!maze_.is_open(move.place)) return hide();
  if (here != move.place) return Order{maze_.towards(here, move.place)};
  return std::nullopt;
}

Order Agent::wait() {
  return hide();
}

/// Out of the enemy's sight, and away from it.
Order Agent::hide() const {
  const Cell here = now_->self.cell;
  if (!now_->enemy) return {};
  const Cell enemy = *now_->enemy;
  const Cell cover = std::ranges::max(maze_.open_cells, {}, [&](Cell cell) {
    const int lead = maze_.steps(enemy, cell) - maze_.steps(here, cell);
    return lead <= 0 ? -kUnreachable
                     : 3 * lead + std::min(12, maze_.steps(here, cell)) -
                           (maze_.is_in_sight(enemy, maze_.towards(here, cell)) ? 6 : 0);
  });
  return {maze_.towards(here, cover)};
}

}  // namespace skua::arena
