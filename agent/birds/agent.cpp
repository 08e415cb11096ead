#include "agent/birds/agent.h"

#include "agent/birds/aiming.h"

namespace skua::birds {

Decision ask(Agent& agent, const Scene& scene, const std::stop_token& stop) {
  if (scene.all(Category::pig).empty() || bird_queue(scene).empty()) return {{kLongestShotDeg}};
  return agent.decide(scene, stop);
}

}  // namespace skua::birds
