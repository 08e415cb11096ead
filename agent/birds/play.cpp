#include "agent/birds/play.h"

namespace skua::birds {
namespace {

class ScriptedAgent final : public Agent {
 public:
  explicit ScriptedAgent(const std::vector<Shot>& shots) : shots_(shots) {}
  Decision decide(const Scene& /*scene*/, const std::stop_token& /*stop*/) override {
    return {shots_.at(next_++)};
  }

 private:
  const std::vector<Shot>& shots_;
  std::size_t next_ = 0;
};

}  // namespace

Outcome play(const Level& level, const Rules& rules, Agent& agent, const PlayOptions& options) {
  Game game(level, rules, options.stop);
  std::vector<Turn> turns;
  while (!game.is_over() && turns.size() < options.max_shots) {
    const Scene scene = game.world().scene();
    const Stopwatch stopwatch;
    Decision decision = agent.decide(scene, options.stop);
    const Seconds thinking_time = stopwatch.elapsed();
    game.shoot(decision.shot);
    turns.push_back({level.birds[turns.size()], std::move(decision), thinking_time, game.score(),
                     game.world().pigs_left()});
    if (options.on_turn) options.on_turn(turns.back());
  }
  return {game.is_won(), game.score(), game.world().pigs_left(), std::move(turns)};
}

Outcome play(const Level& level, const Rules& rules, const std::vector<Shot>& shots, PlayOptions options) {
  ScriptedAgent agent(shots);
  options.max_shots = std::min(options.max_shots, shots.size());
  return play(level, rules, agent, options);
}

}  // namespace skua::birds
