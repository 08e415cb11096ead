#include "agent/birds/aiming.h"

#include <algorithm>
#include <cmath>

namespace skua::birds {

Point pivot_in(const Scene& scene, const Rules& rules) {
  return bounds_of(scene.all(Category::slingshot).at(0)->outline).low - rules.launch.picture.low +
         rules.launch.pivot;
}

std::vector<BirdKind> bird_queue(const Scene& scene) {
  std::vector<const SceneObject*> birds = scene.all(Category::bird);
  const double sling_right = bounds_of(scene.all(Category::slingshot).at(0)->outline).high.x;
  const auto x_of = [](const SceneObject* bird) { return bounds_of(bird->outline).centre().x; };
  std::erase_if(birds, [&](const SceneObject* bird) { return x_of(bird) > sling_right; });
  std::ranges::stable_sort(birds, std::greater<>(), x_of);
  std::vector<BirdKind> queue;
  for (const SceneObject* bird : birds) queue.push_back(bird->type.bird);
  return queue;
}

std::optional<Arcs> arcs_through(Point offset, double speed_u_per_s, double gravity_u_per_s2) {
  const double reach = speed_u_per_s * speed_u_per_s / gravity_u_per_s2;
  const double discriminant = reach * reach - offset.x * offset.x - 2 * offset.y * reach;
  if (discriminant < 0) return std::nullopt;
  return Arcs{std::atan2(reach - std::sqrt(discriminant), offset.x),
              std::atan2(reach + std::sqrt(discriminant), offset.x)};
}

}  // namespace skua::birds
