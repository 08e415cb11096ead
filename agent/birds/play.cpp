#include "agent/birds/play.h"

#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include "agent/birds/beliefs/looking.h"

namespace skua::birds {
namespace {

using Player = std::function<Decision(const Scene&)>;

/// Films each shot for an agent that learns, as the game's request to record does.
class Film {
 public:
  Film(const Camera& camera, const PlayOptions& options)
      : camera_(camera), options_(options), noise_(~options.seed) {}

  void watch(const Game& game) {
    if (++steps_ % kStepsBetweenDots == 0)
      frames_.push_back(observe(game.world().scene(), camera_, options_.observation, noise_));
  }
  const std::vector<Scene>& frames() const { return frames_; }
  std::vector<Scene> take() {
    steps_ = 0;
    return std::exchange(frames_, {});
  }

 private:
  const Camera& camera_;
  const PlayOptions& options_;
  Random noise_;
  std::size_t steps_ = 0;
  std::vector<Scene> frames_;
};

/// A shot that an agent has decided on while the last was still under way.
struct Haste {
  std::optional<Decision> next = std::nullopt;
  Seconds thinking_time{};
};

/// Plays the shot out, unless the agent cuts it short for the next. The shot's `next_after_s` then says when.
Haste shoot_with_glances(Game& game, Shot& shot, Agent& agent, const Film& film, const Game::Spectator& watch,
                         const std::stop_token& stop) {
  constexpr double kGlanceS = 0.5;
  game.release(shot);
  const World& world = game.world();
  const double released_s = world.time_s();
  const auto go_on = [&](double seconds) {
    const double until_s = world.time_s() + seconds - world.rules().world.step_s / 2;
    while (!game.is_resting() && world.time_s() < until_s) {
      game.step();
      watch(game);
    }
  };
  Haste haste;
  for (go_on(kGlanceS); !game.is_resting(); go_on(kGlanceS)) {
    if (!world.is_loaded() || game.is_won()) continue;
    const Stopwatch stopwatch;
    std::optional<TimedDecision> timed = agent.glance(film.frames(), stop);
    haste.thinking_time += stopwatch.elapsed();
    if (!timed) continue;
    go_on(timed->wait_s);
    shot.next_after_s = std::round((world.time_s() - released_s) * 1e6) / 1e6;
    haste.next = std::move(timed->decision);
    // A level that is won is played out.
    if (game.is_won()) go_on(INFINITY);
    break;
  }
  return haste;
}

Outcome play_with(const Level& level, const Rules& rules, const Player& player, Agent* learner,
                  const PlayOptions& options) {
  Game game(level, rules, options.stop);
  Random noise(options.seed);
  if (options.spectator) options.spectator(game);
  std::vector<Turn> turns;
  const Camera camera = level.camera.value_or(Camera{});
  const auto look = [&] {
    return mean_of_looks(options.looks,
                         [&] { return observe(game.world().scene(), camera, options.observation, noise); });
  };
  Scene scene = look();
  const bool learns = learner != nullptr && learner->learns();
  Film film(camera, options);
  const auto watch = [&](const Game& now) {
    if (learns) film.watch(now);
    if (options.spectator) options.spectator(now);
  };
  Haste haste;
  while (!game.is_over() && turns.size() < options.max_shots) {
    const Stopwatch stopwatch;
    Decision decision = haste.next ? std::move(*haste.next) : player(scene);
    const Seconds thinking_time = stopwatch.elapsed() + std::exchange(haste, {}).thinking_time;
    const bool is_last = turns.size() + 1 == options.max_shots;
    if (is_last) decision.shot.next_after_s.reset();
    if (learns && !is_last && game.world().birds_left() > 1) {
      haste = shoot_with_glances(game, decision.shot, *learner, film, watch, options.stop);
    } else {
      decision.shot = game.shoot(decision.shot, watch, options.taps_now);
    }
    turns.push_back({level.birds[turns.size()], std::move(decision), thinking_time, game.score(),
                     game.world().pigs_left()});
    const Scene before = std::exchange(scene, look());
    if (learns) {
      Turn& turn = turns.back();
      const std::vector<Scene> frames = film.take();
      const Stopwatch review_time;
      turn.mismatch = learner->review(
          {before, turn.decision.shot,
           observe_flight(game.world().flight(), camera, options.observation, noise), scene, frames},
          options.stop);
      turn.thinking_time += review_time.elapsed();
      if (learner->beliefs()) turn.chance_of_change = learner->chance_of_change();
    }
    if (options.on_turn) options.on_turn(turns.back());
  }
  return {game.is_won(),
          game.score(),
          game.world().pigs_left(),
          std::move(turns),
          game.world().time_s(),
          learns ? learner->beliefs() : std::nullopt,
          learns ? learner->memory() : ""};
}

Json to_json(const Turn& turn) {
  const Decision& decision = turn.decision;
  Json shot{{"bird", colour_of(turn.bird)}};
  shot.update(to_json(decision.shot));
  shot.update(
      {{"seconds", turn.thinking_time.count()}, {"score", turn.score}, {"pigs_left", turn.pigs_left}});
  if (!turn.mismatch.empty()) shot["mismatch"] = turn.mismatch;
  if (turn.chance_of_change) shot["chance_of_change"] = *turn.chance_of_change;
  if (!decision.candidates.empty()) shot["origin"] = kOriginNames[index(decision.candidates.front().origin)];
  if (!decision.reason.empty()) shot["reason"] = decision.reason;
  if (decision.shot.next_after_s) shot["next_after"] = *decision.shot.next_after_s;
  if (decision.stage.empty()) return shot;
  shot["stage"] = decision.stage;
  shot["plan"] = decision.plan;
  for (const loop::Attempt& attempt : decision.attempts)
    shot["attempts"].push_back({{"stage", attempt.stage},
                                {"status", solver::name(attempt.status)},
                                {"seconds", attempt.time.count()}});
  return shot;
}

}  // namespace

Outcome play(const Level& level, const Rules& rules, Agent& agent, const PlayOptions& options) {
  agent.begin_level();
  return play_with(
      level, rules, [&](const Scene& scene) { return ask(agent, scene, options.stop); }, &agent, options);
}

Outcome play(const Level& level, const Rules& rules, const std::vector<Shot>& shots, PlayOptions options) {
  options.max_shots = std::min(options.max_shots, shots.size());
  return play_with(
      level, rules,
      [&, next = std::size_t{0}](const Scene& /*scene*/) mutable { return Decision{shots.at(next++)}; },
      nullptr, options);
}

Json to_json(const Shot& shot) {
  return {{"angle", shot.angle_deg}, {"tap", shot.tap_s ? Json(*shot.tap_s) : Json()}, {"power", shot.power}};
}

Json to_json(const Outcome& outcome) {
  Json shots = Json::array();
  for (const Turn& turn : outcome.turns) shots.push_back(to_json(turn));
  Json object{{"won", outcome.won},
              {"score", outcome.score},
              {"pigs_left", outcome.pigs_left},
              {"shots", shots},
              {"won_unplayed", outcome.is_won_unplayed()}};
  if (outcome.game_time_s) object["game_seconds"] = *outcome.game_time_s;
  if (outcome.beliefs) {
    for (const auto& [name, factor] : outcome.beliefs->named()) object["beliefs"][name] = factor;
  }
  if (!outcome.memory.empty()) object["memory"] = outcome.memory;
  return object;
}

}  // namespace skua::birds
