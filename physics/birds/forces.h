#pragma once

#include <set>

#include "physics/birds/bodies.h"
#include "physics/birds/kind.h"

namespace skua::birds {

/// The objects of a world that have a kind, and what their forces do.
class Forces {
 public:
  void add(SceneId source, const Kind& kind, const Rules& rules);
  /// Before each step.
  void apply(Bodies& bodies);
  void note(const std::vector<Hit>& hits);
  /// Whether it has yet to appear.
  bool is_waiting(SceneId id, const Bodies& bodies) const;

 private:
  struct Source {
    SceneId id;
    std::shared_ptr<const Force> force;
    int waits_for_birds;
    std::set<SceneId> hit_by{};
  };

  std::vector<Source> sources_;
};

}  // namespace skua::birds
