#include "physics/birds/server/session.h"

#include <algorithm>
#include <climits>

#include <fmt/format.h>

#include "physics/birds/view/drawing.h"
#include "physics/birds/view/observation.h"
#include "physics/birds/view/state_json.h"

namespace skua::birds {
namespace {

constexpr int kTopSpeed = 1000;
constexpr int kAiBirdsWidthPx = 840;

}  // namespace

Session::Session(const ServerOptions& options, Log log, std::stop_token stop)
    : options_(options),
      log_(std::move(log)),
      stop_(std::move(stop)),
      course_(options.evaluation, options.dialect != Dialect::aibirds),
      witness_(options.make_witness ? options.make_witness() : nullptr),
      first_scene_(World(level().level, *level().rules).scene()),
      best_scores_(options.levels.size()) {}

bool Session::load(long number) {
  const bool is_allowed = course_.choose(number);
  if (is_allowed) start_game();
  return is_allowed;
}

bool Session::load_next() {
  const bool is_allowed = course_.choose_next();
  if (is_allowed) start_game();
  return is_allowed;
}

void Session::start_game() {
  leave_game();
  level_ = course_.levels()[static_cast<std::size_t>(course_.number() - 1)];
  game_.emplace(level().level, *level().rules, stop_);
  first_scene_ = game_->world().scene();
  has_result_ = false;
  if (witness_) witness_->begin(level_, *game_);
  course_.note_interaction();
  note_result();
}

void Session::leave_game() {
  if (is_in_play() && witness_) {
    has_result_ = true;
    witness_->end(*game_);
  }
  game_.reset();
}

void Session::take_report(double chance, std::string_view words) {
  course_.note_answer();
  if (witness_) witness_->novelty(chance, words);
}

void Session::begin_set() {
  if (!course_.begin_set()) return;
  leave_game();
  menu_ = GameState::main_menu;
}

void Session::set_speed(int factor) {
  speed_ = std::clamp(factor, 1, kTopSpeed);
}

void Session::catch_up() {
  const auto steps = static_cast<long>(since_step_.elapsed().count() * speed_ / level().rules->world.step_s);
  if (steps > 0) run(steps);
  course_.check_limits();
}

GameState Session::state() const {
  if (const std::optional<GameState> waiting = course_.waiting(is_in_play())) return *waiting;
  if (!game_) return menu_;
  if (!has_result_) return GameState::playing;
  return game_->is_won() ? GameState::won : GameState::lost;
}

Camera Session::camera() const {
  Camera shown = level().level.camera.value_or(Camera{});
  if (options_.dialect == Dialect::aibirds) shown.width_px = kAiBirdsWidthPx;
  return shown;
}

Point Session::pivot_px() const {
  return camera().to_pixel(level().level.slingshot + level().rules->launch.pivot);
}

bool Session::release(Point pixel, double delay_s, std::optional<double> tap_s) {
  const Rules& rules = *level().rules;
  run(std::lround(delay_s / rules.world.step_s));
  if (state() != GameState::playing || game_->world().birds_left() == 0) return false;
  const Point pull = camera().to_world(pivot_px()) - camera().to_world(pixel);
  const Shot shot{to_degrees(std::atan2(pull.y, pull.x)), tap_s,
                  std::min(1.0, pull.length() / rules.launch.pull_u)};
  while (!game_->world().is_loaded()) step();
  if (witness_) witness_->shot(shot, *game_);
  game_->release(shot);
  course_.note_interaction();
  since_step_ = {};
  return true;
}

bool Session::run(long steps) {
  if (!game_) return true;
  for (; steps > 0 && !game_->is_resting(); --steps) step();
  since_step_ = {};
  note_result();
  return game_->is_resting();
}

void Session::step() {
  game_->step();
  if (witness_ && !has_result_) witness_->step(*game_);
}

void Session::run_to_rest() {
  run(LONG_MAX);
}

void Session::note_result() {
  if (has_result_ || !game_->is_over() || !game_->is_resting()) return;
  has_result_ = true;
  if (witness_) witness_->end(*game_);
  course_.note_result();
  int& best = best_scores_[level_];
  if (game_->is_won()) best = std::max(best, score());
  log_(fmt::format("{} {}, with a score of {}", game_->is_won() ? "won" : "lost", level().name, score()));
}

std::string Session::state_json(bool noisy, Random& noise) const {
  StateStyle style{camera(), options_.is_dev_mode};
  if (!game_) return write_state({}, style);
  noisy |= !options_.is_dev_mode || options_.is_always_noisy;
  const World& world = game_->world();
  const Observation observation = noisy ? Observation::noisy : Observation::pixels;
  style.trajectory = observe_flight(world.flight(), style.camera, observation, noise);
  for (const Sprite& sprite : options_.is_dev_mode ? world.sprites() : std::vector<Sprite>{})
    style.lives[sprite.id] = sprite.full_life > 0 ? sprite.life : std::numeric_limits<float>::max();
  return write_state(observe(world.scene(), style.camera, observation, noise), style);
}

std::string Session::screenshot(bool of_start) const {
  return draw_screenshot(of_start || !game_ ? first_scene_ : game_->world().scene(), camera());
}

}  // namespace skua::birds
