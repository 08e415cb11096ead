#pragma once

// The rigid bodies of a level, and the hits between them. It knows nothing of damage or score.

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include <box2d/box2d.h>

#include "physics/birds/rules.h"
#include "physics/birds/scene.h"

namespace skua::birds {

struct Entity {
  SceneId id{};
  ObjectType type;
  std::shared_ptr<const BodyRules> rules;
  b2Body* body = nullptr;  ///< Null once it is gone.
  double life = 0;
  long born_step = 0;
  long launch_step = 0;  ///< Of a bird, or of the one that it came from.
  std::optional<long> first_contact_step = std::nullopt;
  /// A dead body may stay for a moment with its second collider.
  std::optional<long> death_step = std::nullopt;
  std::vector<SceneId> struck_by{};  ///< The birds, where they are counted.

  bool is_alive() const { return body != nullptr && !death_step; }
  bool is(Category category) const { return is_alive() && type.category == category; }
  Point position() const { return {body->GetPosition().x, body->GetPosition().y}; }
  Pose pose() const { return {position(), body->GetAngle()}; }
  Polygon placed_outline() const { return placed(rules->outline, pose()); }
};

/// Two colliders have begun to touch.
struct Hit {
  SceneId first;
  SceneId second;
  Point velocity;  ///< Of the second relative to the first, before the solver acts.
};

class Bodies : private b2ContactListener {
 public:
  explicit Bodies(const WorldRules& rules);
  /// Box2D cannot copy a world, so this builds one with the same bodies, contacts and impulses. Only the
  /// solver's order and its sleep timers start afresh, so a copy of a copy is the same as the copy.
  Bodies(const Bodies& other);
  Bodies& operator=(const Bodies&) = delete;
  ~Bodies() override = default;

  /// The reference lasts as long as this does.
  Entity& add(const ObjectType& type, BodyRules body_rules, Pose pose);
  void remove(Entity& entity);
  void remove_first_collider(Entity& entity);
  static void revise(Entity& entity, Surface surface, double mass_factor, double life_factor);
  std::vector<Hit> step();

  Entity& operator[](SceneId id) { return entities[index(id)]; }
  /// How many of the entity's colliders reach into the circle.
  static int colliders_within(const Entity& entity, Circle circle);

  std::deque<Entity> entities;

 private:
  using ColliderPair = std::pair<std::uintptr_t, std::uintptr_t>;

  b2Body& create_body(const Entity& entity, Pose pose);
  void copy_contacts(const Bodies& other, const std::map<const b2Fixture*, const b2Fixture*>& copies);
  void BeginContact(b2Contact* contact) override;
  void EndContact(b2Contact* contact) override;

  WorldRules rules_;
  std::uintptr_t colliders_ = 0;
  /// A collider may be cut into several fixtures, so their contacts are counted.
  std::map<ColliderPair, int> touching_;
  std::vector<std::pair<ColliderPair, Hit>> hits_;
  b2World world_;
};

inline b2Vec2 to_box2d(Point point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}
inline Point from_box2d(b2Vec2 vector) {
  return {vector.x, vector.y};
}

}  // namespace skua::birds
