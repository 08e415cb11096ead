#include "agent/birds/skua/wounds.h"

#include <algorithm>

namespace skua::birds {

bool stays(const SceneObject& object, const Scene& later) {
  /// More than the noise of two looks.
  constexpr double kNoiseOfTwoLooksU = 0.25;
  const auto found = std::ranges::find(later.objects, object.id, &SceneObject::id);
  return found != later.objects.end() &&
         (middle_of(found->outline) - middle_of(object.outline)).length() < kNoiseOfTwoLooksU;
}

bool may_be_wounded(const SceneObject& pig, const Aftermath& aftermath) {
  constexpr double kReachU = 0.6;
  const Box reach = bounds_of(pig.outline).grown(kReachU);
  const auto is_close = [&](Point place) { return reach.overlaps({place, place}); };
  return !stays(pig, aftermath.after) || (!aftermath.dots.empty() && is_close(aftermath.dots.back())) ||
         std::ranges::any_of(aftermath.frames, [&](const Scene& frame) {
           return std::ranges::any_of(frame.all(Category::bird), [&](const SceneObject* bird) {
             return is_close(middle_of(bird->outline));
           });
         });
}

std::vector<double> Wounds::health_in(const Scene& scene) const {
  std::vector<double> health;
  for (const SceneObject* pig : scene.all(Category::pig))
    health.push_back(health_.contains(pig->id) ? health_.at(pig->id) : 1);
  return health;
}

void Wounds::note(const Aftermath& aftermath, const std::vector<double>& rehearsed) {
  /// A pig that is taken for weaker than it is draws too weak a shot, so a wound is not believed in full.
  constexpr double kShareBelieved = 0.8;
  /// A pig that died in rehearsal, and lives, may not have been hit hard at all.
  constexpr double kHealthAfterEscape = 0.6;
  const std::vector<const SceneObject*> pigs = aftermath.before.all(Category::pig);
  if (rehearsed.size() != pigs.size()) return;
  const std::vector<double> before = health_in(aftermath.before);
  for (std::size_t i = 0; i < pigs.size(); ++i) {
    if (may_be_wounded(*pigs[i], aftermath))
      health_[pigs[i]->id] = rehearsed[i] > 0 ? std::lerp(before[i], rehearsed[i], kShareBelieved)
                                              : kHealthAfterEscape * before[i];
  }
}

}  // namespace skua::birds
