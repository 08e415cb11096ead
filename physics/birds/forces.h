#pragma once

#include <set>

#include "physics/birds/bodies.h"
#include "physics/birds/kind.h"

namespace skua::birds {

/// What acts on the bodies of a world from outside: the forces of kinds, formulas, and the paths of
/// platforms.
class Forces {
 public:
  void add(SceneId source, const Kind& kind, const Rules& rules);
  /// An acceleration on birds.
  void add(const VectorFormula& force);
  void drive(SceneId platform, Point home, const VectorFormula& path);
  /// Before each step, with the number of those that are done.
  void apply(Bodies& bodies, long steps, double step_s);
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

  struct Drive {
    SceneId id;
    Point home;
    VectorFormula path;
  };

  void apply_formulas(Bodies& bodies, long steps, double step_s) const;

  std::vector<Source> sources_;
  std::vector<VectorFormula> formulas_;
  std::vector<Drive> drives_;
};

}  // namespace skua::birds
