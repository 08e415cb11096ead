#include "agent/birds/recorder.h"

namespace skua::birds {

void Recorder::begin(std::size_t level, const Game& game) {
  level_ = level;
  turns_.clear();
  replay_ = {};
  step(game);
}

void Recorder::shot(const Shot& shot, const Game& game) {
  close_turn(game);
  turns_.push_back({levels_[level_.value()].level.birds.at(turns_.size()), {shot}, since_motion_.elapsed()});
  if (hooks_.on_shot) hooks_.on_shot();
}

void Recorder::step(const Game& game) {
  if (hooks_.wants_replays) replay_.watch(game);
  since_motion_ = {};
}

void Recorder::end(const Game& game) {
  if (turns_.empty() && !game.is_won()) return;
  close_turn(game);
  hooks_.on_game(level_.value(),
                 {game.is_won(), game.score(), game.world().pigs_left(), turns_, game.world().time_s()},
                 hooks_.wants_replays ? &replay_ : nullptr);
}

void Recorder::novelty(double chance, std::string_view words) {
  if (level_ && hooks_.on_novelty) hooks_.on_novelty(*level_, chance, words);
}

void Recorder::close_turn(const Game& game) {
  if (turns_.empty()) return;
  turns_.back().score = game.score();
  turns_.back().pigs_left = game.world().pigs_left();
}

}  // namespace skua::birds
