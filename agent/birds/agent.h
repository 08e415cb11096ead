#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "agent/loop/stages.h"
#include "physics/birds/game.h"

namespace skua::birds {

struct Decision {
  Shot shot;
  // From a planning agent only.
  std::string stage{};
  std::string plan{};  ///< As `skua plan` prints it; empty for the default shot.
  std::vector<loop::Attempt> attempts{};
  /// The flight that the plan predicts. It is worked out only for a replay.
  std::function<std::vector<Point>()> predict_path = nullptr;
};

/// A player. It sees only the scene, so it can play any game that reports one.
class Agent {
 public:
  Agent() = default;
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;
  virtual ~Agent() = default;

  /// The scene must have a bird and a pig. A stop request throws Stopped.
  virtual Decision decide(const Scene& scene, const std::stop_token& stop) = 0;
};

/// The agent's decision, or the longest shot if the scene shows it no pig or no bird.
Decision ask(Agent& agent, const Scene& scene, const std::stop_token& stop);

struct AgentOptions {
  std::uint64_t seed = 0;
  Seconds stage_timeout = loop::kDefaultStageTimeout;
  /// 0 for one on each core. The shot does not depend on it.
  unsigned threads = 0;
};

}  // namespace skua::birds
