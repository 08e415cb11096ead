#include "physics/birds/game.h"

#include <map>

#include "support/budget.h"

namespace skua::birds {
namespace {

// The game waits until everything is at rest, which a jittering stack never is.
constexpr double kLongestSettlingS = 10;
constexpr double kLongestShotS = 30;

}  // namespace

Game::Game(const Level& level, const Rules& rules, std::stop_token stop)
    : world_(level, rules), stop_(std::move(stop)), give_up_s_(kLongestSettlingS) {
  while (!is_resting() || !is_due(rules.world.grace_s)) step();
}

Shot Game::shoot(Shot shot, const Spectator& spectator, const std::function<bool()>& taps_now) {
  release(shot);
  const double released_s = world_.time_s();
  const double next_s = world_.time_s() + shot.next_after_s.value_or(kLongestShotS);
  while (!is_resting() && !(is_due(next_s) && world_.is_loaded() && world_.birds_left() > 0 && !is_won())) {
    if (taps_now && !shot.tap_s && taps_now()) {
      tap_at_s_ = world_.time_s();
      shot.tap_s = world_.time_s() - released_s;
    }
    step();
    if (spectator) spectator(*this);
  }
  return shot;
}

void Game::release(const Shot& shot) {
  while (!world_.is_loaded()) step();
  world_.launch(shot.angle_deg, shot.power);
  tap_at_s_ = shot.tap_s ? std::optional(world_.time_s() + *shot.tap_s) : std::nullopt;
  give_up_s_ = world_.time_s() + kLongestShotS;
}

void Game::step() {
  throw_if_requested(stop_);
  if (tap_at_s_ && is_due(*tap_at_s_)) {
    world_.tap();
    tap_at_s_.reset();
  }
  world_.step();
}

void Game::run_to_rest() {
  while (!is_resting()) step();
}

int Game::score() const {
  return world_.score() + (is_won() ? world_.birds_left() * world_.rules().points.unused_bird : 0);
}

Settling settling_of(const Level& level, const Rules& rules, const std::stop_token& stop) {
  constexpr double kFarthestCreepU = 0.5;
  std::map<SceneId, Point> ends;
  for (const Sprite& sprite : Game(level, rules, stop).world().sprites())
    ends[sprite.id] = sprite.pose.position;
  Settling settling;
  for (const Sprite& sprite : World(level, rules).sprites()) {
    if (!ends.contains(sprite.id)) {
      ++(sprite.type.category == Category::pig ? settling.pigs_lost : settling.others_lost);
    } else if (sprite.type.can_move() &&
               (ends[sprite.id] - sprite.pose.position).length() > kFarthestCreepU) {
      ++settling.displaced;
    }
  }
  return settling;
}

}  // namespace skua::birds
