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

struct AgentOptions {
  std::uint64_t seed = 0;
  Seconds stage_timeout = loop::kDefaultStageTimeout;
};

}  // namespace skua::birds
