#include "agent/birds/beliefs/looking.h"

#include <algorithm>
#include <deque>

namespace skua::birds {

Scene steadied(Scene scene, std::span<const Scene* const> looks) {
  constexpr double kFarthestNoiseU = 0.26;
  // The looks just before it is seen to have moved may show it moving already.
  constexpr std::size_t kDoubtfulLooks = 3;
  for (SceneObject& object : scene.objects) {
    std::vector<Polygon> means{object.outline};
    bool has_moved = false;
    for (const Scene* look : looks) {
      const auto seen = std::ranges::find(look->objects, object.id, &SceneObject::id);
      Polygon mean = means.back();
      has_moved =
          seen == look->objects.end() || seen->type != object.type || seen->outline.size() != mean.size();
      for (std::size_t i = 0; i < mean.size() && !has_moved; ++i) {
        has_moved = (seen->outline[i] - mean[i]).length() > kFarthestNoiseU;
        mean[i] = mean[i] + (seen->outline[i] - mean[i]) * (1.0 / static_cast<double>(means.size() + 1));
      }
      if (has_moved) break;
      means.push_back(std::move(mean));
    }
    object.outline = means[means.size() - 1 - (has_moved ? std::min(kDoubtfulLooks, means.size() - 1) : 0)];
  }
  return scene;
}

Scene mean_of_looks(std::size_t count, const std::function<Scene()>& look) {
  Scene first = look();
  std::deque<Scene> later;
  std::vector<const Scene*> looks;
  while (looks.size() + 1 < count) looks.push_back(&later.emplace_back(look()));
  return steadied(std::move(first), looks);
}

int sense_of_gravity(const Scene& scene) {
  constexpr double kTouchU = 0.3;
  constexpr std::size_t kMostCompared = 40;
  std::size_t compared = 0;
  int lead = 0;
  for (const SceneObject& object : scene.objects) {
    if (!object.type.can_move() || object.type.category >= Category::bird || ++compared > kMostCompared)
      continue;
    const Box box = bounds_of(object.outline);
    bool stands = box.low.y < scene.ground_y() + kTouchU;
    bool hangs = false;
    for (const SceneObject& other : scene.objects) {
      if (&other == &object || other.type.category < Category::platform ||
          !bounds_of(other.outline).overlaps(box.grown(kTouchU)))
        continue;
      const Polygon hull = convex_hull(other.outline);
      const auto [gap_u, normal] =
          hull.size() < 3 ? Separation{kTouchU, {}} : separation(hull, box.grown(1e-3).corners());
      stands |= gap_u < kTouchU && normal.y > 0.5;
      hangs |= gap_u < kTouchU && normal.y < -0.5;
    }
    lead += static_cast<int>(stands) - static_cast<int>(hangs);
  }
  return std::clamp(lead, -1, 1);
}

bool faces_left(const Scene& scene) {
  const std::vector<const SceneObject*> pigs = scene.all(Category::pig);
  return !pigs.empty() && std::ranges::all_of(pigs, [&](const SceneObject* pig) {
    return bounds_of(pig->outline).high.x < scene.slingshot().low.x;
  });
}

}  // namespace skua::birds
