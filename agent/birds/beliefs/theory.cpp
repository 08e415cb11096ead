#include "agent/birds/beliefs/theory.h"

#include <algorithm>

namespace skua::birds {

// The weak updraught is part of NovPhy's normal game.
KindPtr told_kind(const ObjectType& type, const Rules& told) {
  const KindPtr& known = *std::ranges::find(catalogue().kinds, "NonNovelAirTurbulence", &Kind::name);
  return told.name == novphy_rules().name && type == known->type ? known : nullptr;
}

Influences influences_in(const Scene& scene, const Rules& told, Frame frame) {
  Influences found;
  Polygon platforms;
  for (const SceneObject& object : scene.objects) {
    const Box seen = bounds_of(object.outline);
    const Box box = bounds_of({frame.map(seen.low), frame.map(seen.high)});
    if (object.type == ObjectType{Category::platform}) {
      platforms.push_back(box.centre());
    } else if (object.type.category >= Category::haze && object.type.category < Category::bird) {
      found.landmarks.push_back({object.type, box, object.id});
    }
    if (told_kind(object.type, told))
      found.gusts.push_back({box, frame.map(Point{0, told.setting("updraught")})});
  }
  const std::vector<const SceneObject*> pigs = scene.all(Category::pig);
  if (platforms.empty() && !pigs.empty())
    platforms.push_back(frame.map(bounds_of(pigs.front()->outline).centre()));
  if (!platforms.empty()) found.site = middle_of(platforms);
  return found;
}

}  // namespace skua::birds
