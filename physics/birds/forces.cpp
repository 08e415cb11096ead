#include "physics/birds/forces.h"

#include <algorithm>

namespace skua::birds {
namespace {

long birds_gone(const Bodies& bodies) {
  return std::ranges::count_if(bodies.entities, [](const Entity& entity) {
    return entity.type.category == Category::bird && !entity.is_alive();
  });
}

}  // namespace

void Forces::add(SceneId source, const Kind& kind, const Rules& rules) {
  sources_.push_back({source,
                      kind.make_force ? std::make_shared<const Force>(kind.make_force(rules)) : nullptr,
                      kind.waits_for_birds});
}

void Forces::apply(Bodies& bodies) {
  for (Source& source : sources_) {
    const Entity& origin = bodies[source.id];
    if (!source.force || !origin.is_alive() || birds_gone(bodies) < source.waits_for_birds) continue;
    const Emitter emitter{origin.pose(), origin.placed_outline()};
    // A steady force lets a body sleep, so that the world can come to rest.
    const bool wakes = origin.body->GetLinearVelocity().LengthSquared() > b2_linearSleepTolerance;
    for (Entity& entity : bodies.entities) {
      if (!entity.is_alive() || entity.rules->mass == 0 || entity.id == source.id ||
          !(wakes || entity.body->IsAwake()))
        continue;
      const std::optional<Point> force = (*source.force)(
          {entity.type, *entity.rules, entity.position(), from_box2d(entity.body->GetLinearVelocity()),
           entity.placed_outline(), source.hit_by.contains(entity.id)},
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
