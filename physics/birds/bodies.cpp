#include "physics/birds/bodies.h"

#include <algorithm>
#include <span>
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

/// All its fixtures have the same density.
void set_mass(b2Body& body, double mass) {
  const float density = static_cast<float>(mass) / body.GetMass() * body.GetFixtureList()->GetDensity();
  for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
    fixture->SetDensity(density);
  body.ResetMassData();
}

/// Box2D lists fixtures from the newest to the oldest.
std::vector<b2Fixture*> fixtures_of(b2Body& body) {
  std::vector<b2Fixture*> fixtures;
  for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
    fixtures.push_back(fixture);
  std::ranges::reverse(fixtures);
  return fixtures;
}

void wake_neighbours(b2Body& body) {
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next)
    edge->other->SetAwake(true);
}

// Box2D fills a global table at its first contact, without a lock.
bool make_first_contact() {
  b2World world({0, 0});
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  b2CircleShape shape;
  shape.m_radius = 1;
  for (int i = 0; i < 2; ++i) world.CreateBody(&definition)->CreateFixture(&shape, 1);
  world.Step(0, 0, 0);
  return true;
}

std::pair<std::uintptr_t, std::uintptr_t> colliders_of(b2Contact& contact) {
  return std::minmax(contact.GetFixtureA()->GetUserData().pointer,
                     contact.GetFixtureB()->GetUserData().pointer);
}

}  // namespace

Bodies::Bodies(const WorldRules& rules) : rules_(rules), world_(to_box2d({0, -rules.gravity_u_per_s2})) {
  [[maybe_unused]] static const bool is_ready_for_threads = make_first_contact();
  world_.SetContinuousPhysics(false);
  world_.SetContactListener(this);
  // Box2D scales the impulses that it starts from by the last step, so there must have been one.
  world_.Step(static_cast<float>(rules.step_s), 0, 0);
}

Bodies::Bodies(const Bodies& other) : Bodies(other.rules_) {
  entities = other.entities;
  colliders_ = other.colliders_;
  std::map<const b2Fixture*, const b2Fixture*> copies;
  for (Entity& entity : entities) {
    if (entity.body == nullptr) continue;
    b2Body& source = *entity.body;
    b2Body& body = create_body(entity, entity.pose());
    for (b2Fixture* fixture : fixtures_of(source)) {
      b2FixtureDef definition;
      definition.shape = fixture->GetShape();
      definition.density = fixture->GetDensity();
      definition.friction = fixture->GetFriction();
      definition.restitution = fixture->GetRestitution();
      definition.filter = fixture->GetFilterData();
      definition.userData = fixture->GetUserData();
      copies[fixture] = body.CreateFixture(&definition);
    }
    body.SetLinearVelocity(source.GetLinearVelocity());
    body.SetAngularVelocity(source.GetAngularVelocity());
    entity.body = &body;
  }
  copy_contacts(other, copies);
  for (const Entity& source : other.entities) {
    if (source.body != nullptr && !source.body->IsAwake()) (*this)[source.id].body->SetAwake(false);
  }
}

void Bodies::copy_contacts(const Bodies& other, const std::map<const b2Fixture*, const b2Fixture*>& copies) {
  world_.Step(0, 0, 0);  // Finds the contacts, and moves nothing.
  std::erase_if(hits_, [&](const auto& hit) {
    return other.touching_.contains(hit.first) &&
           std::ranges::count(other.hits_, hit.first, [](const auto& pending) { return pending.first; }) == 0;
  });
  std::map<std::pair<const b2Fixture*, const b2Fixture*>, const b2Manifold*> known;
  for (const b2Contact* contact = other.world_.GetContactList(); contact != nullptr;
       contact = contact->GetNext())
    known[{copies.at(contact->GetFixtureA()), copies.at(contact->GetFixtureB())}] = contact->GetManifold();
  for (b2Contact* contact = world_.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
    const auto source = known.find({contact->GetFixtureA(), contact->GetFixtureB()});
    if (source == known.end()) continue;
    b2Manifold& manifold = *contact->GetManifold();
    for (b2ManifoldPoint& point : std::span(manifold.points, manifold.pointCount)) {
      for (const b2ManifoldPoint& old : std::span(source->second->points, source->second->pointCount)) {
        if (old.id.key != point.id.key) continue;
        point.normalImpulse = old.normalImpulse;
        point.tangentImpulse = old.tangentImpulse;
      }
    }
  }
}

b2Body& Bodies::create_body(const Entity& entity, Pose pose) {
  const BodyRules& rules = *entity.rules;
  b2BodyDef definition;
  definition.type = rules.mass > 0 ? b2_dynamicBody : rules.is_driven ? b2_kinematicBody : b2_staticBody;
  definition.position = to_box2d(pose.position);
  definition.angle = static_cast<float>(pose.angle_rad);
  definition.gravityScale = static_cast<float>(rules.gravity_scale);
  definition.linearDamping = static_cast<float>(rules.linear_drag);
  definition.angularDamping = static_cast<float>(rules.angular_drag);
  definition.bullet = rules.is_continuous;
  definition.userData.pointer = index(entity.id);
  if (rules.is_continuous) world_.SetContinuousPhysics(true);
  return *world_.CreateBody(&definition);
}

Entity& Bodies::add(const ObjectType& type, BodyRules body_rules, Pose pose) {
  Entity& entity = entities.emplace_back(Entity{static_cast<SceneId>(entities.size()), type,
                                                std::make_shared<BodyRules>(std::move(body_rules))});
  const BodyRules& rules = *entity.rules;
  b2Body& body = create_body(entity, pose);
  entity.body = &body;
  entity.life = rules.life;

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
  return entity;
}

void Bodies::remove(Entity& entity) {
  wake_neighbours(*entity.body);
  world_.DestroyBody(entity.body);
  entity.body = nullptr;
}

void Bodies::remove_first_collider(Entity& entity) {
  wake_neighbours(*entity.body);
  const double mass = entity.body->GetMass();
  const std::vector<b2Fixture*> fixtures = fixtures_of(*entity.body);
  const std::uintptr_t first = fixtures.front()->GetUserData().pointer;
  for (b2Fixture* fixture : fixtures) {
    if (fixture->GetUserData().pointer == first) entity.body->DestroyFixture(fixture);
  }
  set_mass(*entity.body, mass);
}

void Bodies::revise(Entity& entity, Surface surface, double mass_factor, double life_factor) {
  BodyRules rules = *entity.rules;
  rules.surface = surface;
  rules.mass *= mass_factor;
  rules.life *= life_factor;
  entity.life *= life_factor;
  b2Body& body = *entity.body;
  for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
    fixture->SetFriction(static_cast<float>(surface.friction));
    fixture->SetRestitution(static_cast<float>(surface.bounce));
    fixture->SetDensity(fixture->GetDensity() * static_cast<float>(mass_factor));
  }
  body.ResetMassData();
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    edge->contact->ResetFriction();
    edge->contact->ResetRestitution();
    // The solver starts from the last impulses, and those bore the weight of the upper body.
    if (edge->other->GetType() == b2_dynamicBody && edge->other->GetPosition().y >= body.GetPosition().y)
      continue;
    b2Manifold& manifold = *edge->contact->GetManifold();
    for (b2ManifoldPoint& point : std::span(manifold.points, manifold.pointCount)) {
      point.normalImpulse *= static_cast<float>(mass_factor);
      point.tangentImpulse *= static_cast<float>(mass_factor);
    }
  }
  entity.rules = std::make_shared<const BodyRules>(std::move(rules));
}

std::vector<Hit> Bodies::step() {
  world_.Step(static_cast<float>(rules_.step_s), rules_.solver_iterations, rules_.solver_iterations);
  std::vector<Hit> hits;
  for (const auto& hit : hits_) hits.push_back(hit.second);
  hits_.clear();
  return hits;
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
  hits_.emplace_back(colliders_of(*contact),
                     Hit{static_cast<SceneId>(first.GetUserData().pointer),
                         static_cast<SceneId>(second.GetUserData().pointer),
                         from_box2d(second.GetLinearVelocity() - first.GetLinearVelocity())});
}

void Bodies::EndContact(b2Contact* contact) {
  const ColliderPair pair = colliders_of(*contact);
  if (--touching_[pair] <= 0) touching_.erase(pair);
}

}  // namespace skua::birds
