#include "physics/birds/forces.h"

#include <algorithm>

namespace skua::birds {
namespace {

long birds_gone(const Bodies& bodies) {
  return std::ranges::count_if(bodies.entities, [](const Entity& entity) {
    return entity.type.category == Category::bird && !entity.is_alive();
  });
}

double flight_s_of(const Entity& entity, long steps, double step_s) {
  return entity.type.category == Category::bird ? static_cast<double>(steps - entity.launch_step) * step_s
                                                : 0;
}

}  // namespace

void Forces::add(SceneId source, const Kind& kind, const Rules& rules) {
  sources_.push_back({source,
                      kind.make_force ? std::make_shared<const Force>(kind.make_force(rules)) : nullptr,
                      kind.waits_for_birds});
}

void Forces::add(const VectorFormula& force) {
  if (force.is_given()) formulas_.push_back(force);
}

void Forces::drive(SceneId platform, Point home, const VectorFormula& path) {
  drives_.push_back({platform, home, path});
}

void Forces::apply_formulas(Bodies& bodies, long steps, double step_s) const {
  for (const auto& [id, home, path] : drives_) {
    const Point next = home + path.at({static_cast<double>(steps + 1) * step_s});
    bodies[id].body->SetLinearVelocity(to_box2d((next - bodies[id].position()) * (1 / step_s)));
  }
  for (const VectorFormula& force : formulas_) {
    for (const Entity& bird : bodies.entities) {
      if (!bird.is(Category::bird)) continue;
      const Point acceleration = force.at(
          {flight_s_of(bird, steps, step_s), bird.position(), from_box2d(bird.body->GetLinearVelocity())});
      bird.body->ApplyForceToCenter(to_box2d(acceleration * bird.rules->mass), false);
    }
  }
}

void Forces::apply(Bodies& bodies, long steps, double step_s) {
  apply_formulas(bodies, steps, step_s);
  for (Source& source : sources_) {
    const Entity& origin = bodies[source.id];
    if (!source.force || !origin.is_alive() || birds_gone(bodies) < source.waits_for_birds) continue;
    const Emitter emitter{origin.pose(), origin.placed_outline()};
    // A steady force lets a body sleep, so that the world can come to rest.
    const bool wakes = origin.body->GetLinearVelocity().Length() > b2_linearSleepTolerance;
    for (Entity& entity : bodies.entities) {
      if (!entity.is_alive() || entity.rules->mass == 0 || entity.id == source.id ||
          !(wakes || entity.body->IsAwake()))
        continue;
      const std::optional<Point> force = (*source.force)(
          {entity.type, *entity.rules, entity.position(), from_box2d(entity.body->GetLinearVelocity()),
           entity.placed_outline(), source.hit_by.contains(entity.id), flight_s_of(entity, steps, step_s)},
          emitter);
      if (force) {
        entity.body->ApplyForceToCenter(to_box2d(*force), wakes);
      } else {
        source.hit_by.erase(entity.id);
      }
    }
  }
}

void Forces::note(const std::vector<Hit>& hits) {
  for (Source& source : sources_) {
    for (const Hit& hit : hits) {
      if (hit.first == source.id) source.hit_by.insert(hit.second);
      if (hit.second == source.id) source.hit_by.insert(hit.first);
    }
  }
}

bool Forces::is_waiting(SceneId id, const Bodies& bodies) const {
  return std::ranges::any_of(sources_, [&](const Source& source) {
    return source.id == id && birds_gone(bodies) < source.waits_for_birds;
  });
}

}  // namespace skua::birds
