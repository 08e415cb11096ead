#pragma once

#include "agent/birds/replay.h"
#include "physics/birds/server/server.h"

namespace skua::birds {

/// Turns what a client does on the server into outcomes and replays like those of our own agents.
class Recorder final : public Witness {
 public:
  struct Hooks {
    /// A level that is loaded and left with no shot is no game. The replay is null unless it was asked for.
    std::function<void(std::size_t level, const Outcome&, const Replay*)> on_game;
    bool wants_replays = false;
    std::function<void(std::size_t level, double chance, std::string_view words)> on_novelty = nullptr;
    std::function<void()> on_shot = nullptr;
  };

  Recorder(const std::vector<ServedLevel>& levels, Hooks hooks) : levels_(levels), hooks_(std::move(hooks)) {}

  void begin(std::size_t level, const Game& game) override;
  void shot(const Shot& shot, const Game& game) override;
  void step(const Game& game) override;
  void end(const Game& game) override;
  void novelty(double chance, std::string_view words) override;

 private:
  void close_turn(const Game& game);

  const std::vector<ServedLevel>& levels_;
  Hooks hooks_;
  std::optional<std::size_t> level_;
  std::vector<Turn> turns_;
  Replay replay_;
  Stopwatch since_motion_;
};

}  // namespace skua::birds
