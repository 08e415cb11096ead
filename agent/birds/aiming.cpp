#include "agent/birds/aiming.h"

#include <algorithm>
#include <cmath>

namespace skua::birds {

Point pivot_in(const Scene& scene, const Rules& rules) {
  return scene.slingshot().centre() - rules.launch.picture.centre() + rules.launch.pivot;
}

std::vector<BirdKind> bird_queue(const Scene& scene) {
  std::vector<const SceneObject*> birds = scene.all(Category::bird);
  const double sling_right = scene.slingshot().high.x;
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

Ballistics::Ballistics(const Scene& scene, const Rules& rules)
    : pivot_(pivot_in(scene, rules)),
      launch_(rules.launch),
      gravity_u_per_s2_(rules.bird_gravity_u_per_s2(BirdKind::red)),
      step_s_(rules.world.step_s) {}

// The game applies gravity before it moves a body, which costs half a step's worth of upward speed.
Point Ballistics::position(const Shot& shot, double time_s) const {
  return pivot_ +
         direction_of(to_radians(shot.angle_deg)) *
             (shot.power * (launch_.speed_u_per_s * time_s - launch_.pull_u)) -
         Point{0, gravity_u_per_s2_ * time_s * (time_s + step_s_) / 2};
}

Point Ballistics::velocity(const Shot& shot, double time_s) const {
  return direction_of(to_radians(shot.angle_deg)) * (shot.power * launch_.speed_u_per_s) -
         Point{0, gravity_u_per_s2_ * time_s};
}

double Ballistics::time_to(const Shot& shot, double x) const {
  return (x - position(shot, 0).x) / velocity(shot, 0).x;
}

std::vector<Shot> Ballistics::shots_through(Point target) const {
  std::vector<Shot> shots;
  for (const auto arc : {&Arcs::low_rad, &Arcs::high_rad}) {
    std::optional<Arcs> arcs = arcs_through(target - pivot_, launch_.speed_u_per_s, gravity_u_per_s2_);
    // The start depends on the angle, so the two are found in turns.
    for (int pass = 0; pass < 4 && arcs; ++pass) {
      const Shot shot{to_degrees(*arcs.*arc)};
      const Point lag{0, gravity_u_per_s2_ * time_to(shot, target.x) * step_s_ / 2};
      arcs = arcs_through(target + lag - position(shot, 0), launch_.speed_u_per_s, gravity_u_per_s2_);
    }
    if (arcs) shots.push_back({to_degrees(*arcs.*arc)});
  }
  return shots;
}

}  // namespace skua::birds
