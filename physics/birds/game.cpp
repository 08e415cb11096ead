#include "physics/birds/game.h"

#include "support/budget.h"

namespace skua::birds {
namespace {

// The game waits until everything is at rest, which a jittering stack never is.
constexpr double kLongestSettlingS = 10;
constexpr double kLongestShotS = 30;

}  // namespace

Game::Game(const Level& level, const Rules& rules, std::stop_token stop)
    : rules_(&rules), world_(level, rules), stop_(std::move(stop)) {
  run(kLongestSettlingS, std::nullopt);
}

void Game::shoot(const Shot& shot) {
  world_.launch(shot.angle_deg);
  run(kLongestShotS, shot.tap_s);
}

void Game::run(double longest_s, std::optional<double> tap_s) {
  const double start_s = world_.time_s();
  while (!world_.is_stable() && world_.time_s() - start_s < longest_s) {
    if (stop_.stop_requested()) throw Stopped(StopReason::interrupted);
    if (tap_s && world_.time_s() - start_s >= *tap_s - rules_->world.step_s / 2) {
      world_.tap();
      tap_s.reset();
    }
    world_.step();
  }
}

int Game::score() const {
  return world_.score() + (is_won() ? world_.birds_left() * rules_->points.unused_bird : 0);
}

}  // namespace skua::birds
