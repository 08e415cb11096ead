#include "physics/birds/bodies.h"

#include <algorithm>
#include <utility>

#include "support/ranges.h"

namespace skua::birds {
namespace {

b2Filter filter_for(Category category) {
  constexpr std::uint16_t kSolid = 1;
  constexpr std::uint16_t kBird = 2;
  constexpr std::uint16_t kPassedByBirds = 4;
  b2Filter filter;
  filter.categoryBits =
      category == Category::egg || category == Category::slingshot ? kPassedByBirds : kSolid;
  if (category == Category::bird) {
    filter.categoryBits = kBird;
    filter.maskBits = kSolid;
  }
  return filter;
}

void attach(const Collider& collider, b2FixtureDef fixture, b2Body& body) {
  if (collider.circle) {
    b2CircleShape shape;
    shape.m_p = to_box2d(collider.circle->centre);
    shape.m_radius = static_cast<float>(collider.circle->radius);
    fixture.shape = &shape;
    body.CreateFixture(&fixture);
  }
  for (const Polygon& piece : collider.pieces) {
    std::vector<b2Vec2> vertices;
    for (const Point point : piece) vertices.push_back(to_box2d(point));
    b2PolygonShape shape;
    // `Set` welds vertices that are close, which would ruin a very thin platform.
    if (const Box box = bounds_of(piece); piece == box.corners()) {
      shape.SetAsBox(static_cast<float>(box.width() / 2), static_cast<float>(box.height() / 2),
                     to_box2d(box.centre()), 0);
    } else {
      shape.Set(vertices.data(), static_cast<int>(vertices.size()));
    }
    fixture.shape = &shape;
    body.CreateFixture(&fixture);
  }
}

void set_mass(b2Body& body, double mass) {
  const float density = static_cast<float>(mass) / body.GetMass();
  for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
    fixture->SetDensity(density);
  body.ResetMassData();
}

std::pair<std::uintptr_t, std::uintptr_t> colliders_of(b2Contact& contact) {
  return std::minmax(contact.GetFixtureA()->GetUserData().pointer,
                     contact.GetFixtureB()->GetUserData().pointer);
}

}  // namespace

Bodies::Bodies(const WorldRules& rules) : rules_(rules), world_(to_box2d({0, -rules.gravity_u_per_s2})) {
  world_.SetContinuousPhysics(false);
  world_.SetContactListener(this);
}

Entity& Bodies::add(const ObjectType& type, const BodyRules& rules, Point position, double angle_rad) {
  b2BodyDef definition;
  definition.type = rules.mass > 0 ? b2_dynamicBody : b2_staticBody;
  definition.position = to_box2d(position);
  definition.angle = static_cast<float>(angle_rad);
  definition.gravityScale = static_cast<float>(rules.gravity_scale);
  definition.linearDamping = static_cast<float>(rules.linear_drag);
  definition.angularDamping = static_cast<float>(rules.angular_drag);
  definition.userData.pointer = entities.size();
  b2Body& body = *world_.CreateBody(&definition);

  b2FixtureDef fixture;
  fixture.density = 1;
  fixture.friction = static_cast<float>(rules.surface.friction);
  fixture.restitution = static_cast<float>(rules.surface.bounce);
  fixture.filter = filter_for(type.category);
  for (const Collider& collider : rules.colliders) {
    fixture.userData.pointer = colliders_++;
    attach(collider, fixture, body);
  }
  if (rules.mass > 0) set_mass(body, rules.mass);
  return entities.emplace_back(
      Entity{static_cast<SceneId>(entities.size()), type, rules.outline, &body, rules.life});
}

void Bodies::remove(Entity& entity) {
  // What rested on it must notice.
  for (b2ContactEdge* edge = entity.body->GetContactList(); edge != nullptr; edge = edge->next)
    edge->other->SetAwake(true);
  world_.DestroyBody(entity.body);
  entity.body = nullptr;
}

std::vector<Hit> Bodies::step() {
  world_.Step(static_cast<float>(rules_.step_s), rules_.solver_iterations, rules_.solver_iterations);
  return std::exchange(hits_, {});
}

int Bodies::colliders_within(const Entity& entity, Circle circle) {
  b2CircleShape shape;
  shape.m_radius = static_cast<float>(circle.radius);
  const b2Transform place(to_box2d(circle.centre), b2Rot(0));
  std::vector<std::uintptr_t> colliders;
  for (b2Fixture* fixture = entity.body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
    if (b2TestOverlap(&shape, 0, fixture->GetShape(), 0, place, entity.body->GetTransform()))
      colliders.push_back(fixture->GetUserData().pointer);
  }
  sort_unique(colliders);
  return static_cast<int>(colliders.size());
}

void Bodies::BeginContact(b2Contact* contact) {
  if (touching_[colliders_of(*contact)]++ > 0) return;
  b2Body& first = *contact->GetFixtureA()->GetBody();
  b2Body& second = *contact->GetFixtureB()->GetBody();
  hits_.push_back({&entities[first.GetUserData().pointer], &entities[second.GetUserData().pointer],
                   (first.GetLinearVelocity() - second.GetLinearVelocity()).Length()});
}

void Bodies::EndContact(b2Contact* contact) {
  const ColliderPair pair = colliders_of(*contact);
  if (--touching_[pair] <= 0) touching_.erase(pair);
}

}  // namespace skua::birds
