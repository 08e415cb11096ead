#pragma once

// The first scenes of recent levels, each as the mean of many frames. One look is noisy, but in a level that
// is a shifted copy of a known one it only has to give the shift, which all the objects vote on.

#include "physics/birds/rules.h"
#include "physics/birds/scene.h"
#include "support/json.h"

namespace skua::birds {

class KnownScenes {
 public:
  KnownScenes() = default;
  /// Throws a JSON exception.
  explicit KnownScenes(const Json& stored);
  Json to_json() const;

  /// Keeps the scene, if it is a mean of enough looks to be of use.
  void note(const Scene& scene, const Rules& rules);
  /// Gives the known outline to each object that differs from it by no more than noise.
  Scene sharpened(Scene seen, const Rules& rules) const;

 private:
  std::vector<Scene> scenes_;  ///< The latest last.
};

}  // namespace skua::birds
