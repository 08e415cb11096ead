#include "agent/birds/agent.h"

#include "agent/birds/aiming.h"

namespace skua::birds {

void Candidate::note(const World& after) {
  if (trials++ == 0) flight = after.flight();
  if (after.pigs_left() == 0) ++wins;
  pigs_left += (after.pigs_left() - pigs_left) / static_cast<double>(trials);
}

Decision ask(Agent& agent, const Scene& scene, const std::stop_token& stop) {
  if (scene.all(Category::pig).empty() || bird_queue(scene).empty()) return {{kLongestShotDeg}};
  return agent.decide(scene, stop);
}

}  // namespace skua::birds
