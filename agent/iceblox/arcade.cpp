#include "agent/iceblox/arcade.h"

#include <cassert>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/iceblox/inquest.h"

namespace skua::iceblox {
namespace {

constexpr int kBannerSeconds = 2;

/// The paper's penguin takes a whole second to cross a cell, which is dull to play.
int usual_speed(const Rules& rules) {
  return rules.flames_chase ? 1 : 2;
}

}  // namespace

Arcade::Arcade(Options options)
    : options_(std::move(options)),
      stage_(options_.first_stage),
      game_(first_game()),
      previous_(game_.situation()),
      recording_{{game_, stage_}},
      agent_(options_.pace),
      controller_(options_.controller) {
  assert(options_.frames_per_second > 0 && options_.frames_per_second % kTicksPerSecond == 0);
}

void Arcade::press(Key key) {
  pressed_ = key;
  give_control(Controller::player);
}

void Arcade::hand_over_to_planner() {
  give_control(Controller::planner);
}

void Arcade::play_again() {
  if (!game_.is_won() && is_banner_done()) start(first_game(), options_.first_stage);
}

void Arcade::advance(Key held) {
  if (!game_.is_over()) {
    frames_since_tick_ += options_.speed.value_or(usual_speed(*options_.rules));
    for (; frames_since_tick_ >= frames_per_tick() && !game_.is_over();
         frames_since_tick_ -= frames_per_tick())
      tick(held);
    return;
  }
  ++banner_frames_;
  if (!game_.is_won() || options_.level || !is_banner_done()) return;
  const Rules& rules = *options_.rules;
  const Situation& end = game_.situation();
  const int next = stage_ + 1;
  start({random_level(rules, next, options_.seed), rules, next, options_.seed, end.score, end.lives_lost},
        next);
}

double Arcade::share_of_tick() const {
  return game_.is_over() ? 1 : 1.0 * frames_since_tick_ / frames_per_tick();
}

std::vector<Cell> Arcade::planned_path() const {
  if (controller_ != Controller::planner || game_.is_over()) return {};
  return agent_.planned_path(game_.situation());
}

std::vector<Announcement> Arcade::take_announcements() {
  return std::exchange(announcements_, {});
}

Json Arcade::outcome() const {
  const Situation& now = game_.situation();
  return {{"won", game_.is_won()},
          {"score", now.score},
          {"coins", now.coins},
          {"lives_lost", now.lives_lost},
          {"stage", stage_},
          {"plans", agent_.tally().plans},
          {"penguin", {now.penguin.cell().x, now.penguin.cell().y}},
          {"losses", to_json(losses_in(recording_.back()))}};
}

Game Arcade::first_game() const {
  const Rules& rules = *options_.rules;
  return {options_.level ? *options_.level : random_level(rules, options_.first_stage, options_.seed), rules,
          options_.first_stage, options_.seed};
}

void Arcade::start(Game game, int stage) {
  game_ = std::move(game);
  stage_ = stage;
  recording_.push_back({game_, stage});
  previous_ = game_.situation();
  agent_.reset();
  pressed_.reset();
  message_.clear();
  banner_frames_ = frames_since_tick_ = 0;
}

void Arcade::give_control(Controller controller) {
  if (controller == controller_ || game_.is_over()) return;
  controller_ = controller;
  agent_.reset();
  announce(
      controller == Controller::planner ? "The planner is playing. Any arrow stops it." : "You have control.",
      Announcement::Tone::neutral);
}

/// A tap between two cells is kept until the penguin can act on it. One made while it is dead is dropped.
Key Arcade::players_key(Key held) {
  const Situation& now = game_.situation();
  if (!now.takes_keys() && now.dead_ticks == 0) return Key::none;
  return std::exchange(pressed_, std::nullopt).value_or(held);
}

void Arcade::tick(Key held) {
  using Tone = Announcement::Tone;
  const Situation& now = game_.situation();
  previous_ = now;
  const std::size_t failures = agent_.tally().failures;
  const bool is_planner_playing = controller_ == Controller::planner;
  // This is taken under the planner too, so that an old tap does not wait for the player's return.
  const Key own = players_key(held);
  const Key key = is_planner_playing ? agent_.choose_key(now) : own;
  recording_.back().ticks.push_back({key, is_planner_playing ? agent_.intent() : Intent{}});
  game_.tick(key);
  if (game_.is_won()) {
    announce(fmt::format("Level {} cleared!", stage_), Tone::success);
  } else if (game_.is_lost()) {
    announce("Game over. Enter plays again.", Tone::failure);
  } else if (now.lives_lost > previous_.lives_lost) {
    announce(fmt::format("Caught! Lives left: {}", 1 + kSpareLives - now.lives_lost), Tone::failure);
  } else if (now.coins > previous_.coins) {
    announce(fmt::format("{} a coin. {} to go.", is_planner_playing ? "The plan got" : "You got",
                         now.coins_left()),
             Tone::success);
  } else if (agent_.tally().failures > failures) {
    announce("The planner found no plan.", Tone::failure);
  }
}

/// A planner that fails at every try says so only once.
void Arcade::announce(std::string text, Announcement::Tone tone) {
  if (text == message_) return;
  message_ = text;
  announcements_.push_back({std::move(text), tone});
}

bool Arcade::is_banner_done() const {
  return banner_frames_ >= kBannerSeconds * options_.frames_per_second;
}

}  // namespace skua::iceblox
