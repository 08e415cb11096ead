#pragma once

// The rigid bodies of a level, and the hits between them. It knows nothing of damage or score.

#include <deque>
#include <map>
#include <vector>

#include <box2d/box2d.h>

#include "physics/birds/rules.h"
#include "physics/birds/scene.h"

namespace skua::birds {

struct Entity {
  SceneId id{};
  ObjectType type;
  Polygon outline;
  b2Body* body = nullptr;  ///< Null once it is gone.
  double life = 0;         ///< 0 for what takes no damage.
  double born_s = 0;
  std::optional<double> first_contact_s = std::nullopt;

  bool is(Category category) const { return body != nullptr && type.category == category; }
  Point position() const { return {body->GetPosition().x, body->GetPosition().y}; }
  Polygon placed_outline() const { return placed(outline, position(), body->GetAngle()); }
};

/// Two colliders have begun to touch.
struct Hit {
  Entity* first;
  Entity* second;
  double speed_u_per_s;  ///< Of one relative to the other, before the solver acts.
};

class Bodies : private b2ContactListener {
 public:
  explicit Bodies(const WorldRules& rules);
  Bodies(const Bodies&) = delete;
  Bodies& operator=(const Bodies&) = delete;
  ~Bodies() override = default;

  /// The reference lasts as long as this does.
  Entity& add(const ObjectType& type, const BodyRules& rules, Point position, double angle_rad = 0);
  void remove(Entity& entity);
  std::vector<Hit> step();

  /// How many of the entity's colliders reach into the circle.
  static int colliders_within(const Entity& entity, Circle circle);

  std::deque<Entity> entities;

 private:
  using ColliderPair = std::pair<std::uintptr_t, std::uintptr_t>;

  void BeginContact(b2Contact* contact) override;
  void EndContact(b2Contact* contact) override;

  WorldRules rules_;
  std::uintptr_t colliders_ = 0;
  /// A collider may be cut into several fixtures, so their contacts are counted.
  std::map<ColliderPair, int> touching_;
  std::vector<Hit> hits_;
  b2World world_;
};

inline b2Vec2 to_box2d(Point point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

}  // namespace skua::birds
