#include "physics/birds/server/session.h"

#include <algorithm>
#include <climits>

#include <fmt/core.h>

#include "physics/birds/view/drawing.h"
#include "physics/birds/view/observation.h"
#include "physics/birds/view/state_json.h"

namespace skua::birds {
namespace {

constexpr int kTopSpeed = 1000;

}  // namespace

Session::Session(const ServerOptions& options, Log log, std::stop_token stop)
    : options_(options),
      log_(std::move(log)),
      stop_(std::move(stop)),
      random_(options.seed),
      menu_(options.dialect == Dialect::hydra ? GameState::new_training_set : GameState::level_selection),
      first_scene_(World(level().level, *level().rules).scene()),
      best_scores_(options.levels.size()) {}

bool Session::load(long number) {
  if (number < 1 || number > std::ssize(options_.levels)) return false;
  level_number_ = number;
  game_.emplace(level().level, *level().rules, stop_);
  first_scene_ = game_->world().scene();
  has_result_ = false;
  note_result();
  return true;
}

void Session::load_next() {
  if (load(level_number_ + 1)) return;
  game_.reset();
  menu_ = GameState::evaluation_terminated;
}

void Session::begin_set() {
  if (menu_ == GameState::new_training_set) menu_ = GameState::main_menu;
}

void Session::set_speed(int factor) {
  speed_ = std::clamp(factor, 1, kTopSpeed);
}

void Session::catch_up() {
  const auto steps = static_cast<long>(since_step_.elapsed().count() * speed_ / level().rules->world.step_s);
  if (steps > 0) run(steps);
}

GameState Session::state() const {
  if (!game_) return menu_;
  if (!has_result_) return GameState::playing;
  return game_->is_won() ? GameState::won : GameState::lost;
}

Camera Session::camera() const {
  return level().level.camera.value_or(Camera{});
}

Point Session::pivot_px() const {
  return camera().to_pixel(level().level.slingshot + level().rules->launch.pivot);
}

bool Session::release(Point pixel, double delay_s, std::optional<double> tap_s) {
  const Rules& rules = *level().rules;
  run(std::lround(delay_s / rules.world.step_s));
  if (state() != GameState::playing || game_->world().birds_left() == 0) return false;
  const Point pull = camera().to_world(pivot_px()) - camera().to_world(pixel);
  game_->release({to_degrees(std::atan2(pull.y, pull.x)), tap_s, pull.length() / rules.launch.pull_u});
  since_step_ = {};
  return true;
}

bool Session::run(long steps) {
  if (!game_) return true;
  for (; steps > 0 && !game_->is_resting(); --steps) game_->step();
  since_step_ = {};
  note_result();
  return game_->is_resting();
}

void Session::run_to_rest() {
  run(LONG_MAX);
}

void Session::note_result() {
  if (has_result_ || !game_->is_over() || !game_->is_resting()) return;
  has_result_ = true;
  int& best = best_scores_[static_cast<std::size_t>(level_number_ - 1)];
  if (game_->is_won()) best = std::max(best, score());
  log_(fmt::format("{} {}, with a score of {}", game_->is_won() ? "won" : "lost", level().name, score()));
}

std::string Session::state_json(bool noisy) {
  StateStyle style{camera(), options_.is_dev_mode};
  if (!game_) return write_state({}, style);
  noisy |= !options_.is_dev_mode;
  const World& world = game_->world();
  const Observation observation = noisy ? Observation::noisy : Observation::pixels;
  style.trajectory = observe_flight(world.flight(), style.camera, observation, random_);
  for (const Sprite& sprite : options_.is_dev_mode ? world.sprites() : std::vector<Sprite>{})
    style.lives[sprite.id] = sprite.full_life > 0 ? sprite.life : std::numeric_limits<float>::max();
  return write_state(observe(world.scene(), style.camera, observation, random_), style);
}

std::string Session::screenshot(bool of_start) const {
  return draw_screenshot(of_start || !game_ ? first_scene_ : game_->world().scene(), camera());
}

}  // namespace skua::birds
