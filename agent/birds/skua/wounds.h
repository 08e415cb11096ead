#pragma once

// A scene does not show damage, so the skua agent keeps its own account of each pig's health: the share of
// its life that the rehearsals of the shots so far have left it.

#include <map>

#include "agent/birds/agent.h"

namespace skua::birds {

/// Whether it is in the later scene, in the same place.
bool stays(const SceneObject& object, const Scene& later);

/// Whether the pig moved, or a bird was seen beside it.
bool may_be_wounded(const SceneObject& pig, const Aftermath& aftermath);

class Wounds {
 public:
  /// Of each pig, in the scene's order.
  std::vector<double> health_in(const Scene& scene) const;
  /// `rehearsed` is the health that the shot left in rehearsal, and is empty if there was none.
  void note(const Aftermath& aftermath, const std::vector<double>& rehearsed);

 private:
  std::map<SceneId, double> health_;
};

}  // namespace skua::birds
