#pragma once

#include <functional>
#include <vector>

#include "agent/birds/agent.h"
#include "physics/birds/view/observation.h"
#include "support/json.h"

namespace skua::birds {

struct Turn {
  BirdKind bird = BirdKind::red;
  Decision decision;
  Seconds thinking_time{};
  int score = 0;  ///< After the shot.
  int pigs_left = 0;
  std::string mismatch{};  ///< What surprised the agent, if anything.
  std::optional<double> chance_of_change = std::nullopt;
};

struct Outcome {
  bool won = false;
  int score = 0;
  int pigs_left = 0;
  std::vector<Turn> turns;
  std::optional<double> game_time_s = std::nullopt;  ///< Known only in our own simulator.
  std::optional<Perturbation> beliefs = std::nullopt;
  std::string memory{};

  /// The level lost its pigs before the first shot.
  bool is_won_unplayed() const { return won && turns.empty(); }
};

struct PlayOptions {
  /// Stops early, with the level neither won nor lost.
  std::size_t max_shots = SIZE_MAX;
  std::function<void(const Turn&)> on_turn = nullptr;
  std::stop_token stop{};
  Observation observation = Observation::exact;
  std::uint64_t seed = 0;  ///< Of the noise.
  /// How often the agent asks for each scene. As in the game, every answer has its own noise.
  std::size_t looks = 1;
  /// Sees the settled level, and then every step.
  Game::Spectator spectator = nullptr;
  /// For a player who taps while watching the flight.
  std::function<bool()> taps_now = nullptr;
};

/// One attempt at a level in our simulator. A stop request throws Stopped.
Outcome play(const Level& level, const Rules& rules, Agent& agent, const PlayOptions& options = {});

/// Plays the given shots, as far as the game lasts.
Outcome play(const Level& level, const Rules& rules, const std::vector<Shot>& shots,
             PlayOptions options = {});

/// `won`, `score`, `pigs_left` and `shots`, and what else is known.
Json to_json(const Outcome& outcome);
/// `angle`, `tap` and `power`.
Json to_json(const Shot& shot);

}  // namespace skua::birds
