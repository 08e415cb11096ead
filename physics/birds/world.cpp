#include "physics/birds/world.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "physics/birds/damage.h"
#include "physics/birds/forces.h"
#include "support/ranges.h"

namespace skua::birds {
namespace {

constexpr double kBirdLingersS = 3;
constexpr double kBirdAtRestUPerS = 0.001;
/// Only Phy-Q has this limit, but under any rules a bird can roll or jitter for ever.
constexpr double kLongestBirdLifeS = 20;
constexpr double kDeadBlockLingersS = 0.5;
constexpr double kWaitingGapInWidths = 1.75;
/// Above the ids of all bodies.
constexpr std::uint32_t kFirstWaitingBirdId = 1'000'000;

BodyRules fixed_box(const Polygon& outline, const Polygon& solid, const WorldRules& world) {
  return {.outline = outline, .colliders = {Collider{{solid}}}, .surface = world.surface};
}

}  // namespace

class World::State {
 public:
  State(const Level& level, const Rules& level_rules)
      : rules(&level_rules),
        bodies(rules->world),
        birds(level.birds),
        pivot_(level.slingshot + rules->launch.pivot),
        half_width_u_(rules->world.half_width_u * level.width) {
    const WorldRules& world = rules->world;
    const Polygon ground = rectangle(world.ground_length_u, world.ground_thickness_u);
    for (int i = 0; i < level.width; ++i) {
      const double x =
          (i - (level.width - 1) / 2.0) * world.ground_length_u + (level.width > 1 ? world.ground_seam_x : 0);
      bodies.add({Category::ground}, fixed_box(ground, ground, world),
                 {{x, world.ground_y - world.ground_thickness_u / 2}});
    }
    bodies.add({Category::slingshot},
               fixed_box(rules->launch.picture.corners(), rules->launch.post.corners(), world),
               {level.slingshot});
    // The game's order of creation, which the solver's order follows.
    for (const Category category :
         {Category::pig, Category::block, Category::platform, Category::tnt, Category::haze}) {
      for (const Placement& object : level.objects) {
        if (object.type.category != category) continue;
        const Entity& entity = bodies.add(object.type, object.body(*rules),
                                          {object.position + object.path.at({}), object.pose().angle_rad});
        if (object.kind) forces_.add(entity.id, *object.kind, *rules);
        if (object.path.is_given()) forces_.drive(entity.id, object.position, object.path);
      }
    }
    forces_.add(rules->force);
    for (const VectorFormula& force : level.forces) forces_.add(force);
  }

  void launch(double angle_deg, double power) {
    if (birds_shot == birds.size()) throw std::logic_error("no bird is left to launch");
    const Point pull = direction_of(to_radians(angle_deg)) * std::clamp(power, 0.0, 1.0);
    launch_step_ = steps;
    last_bird_ = spawn({.category = Category::bird, .bird = birds[birds_shot++]},
                       pivot_ - pull * rules->launch.pull_u, pull * rules->launch.speed_u_per_s);
    flight = {bodies[*last_bird_].position()};
    is_tapped_ = false;
  }

  void tap() {
    if (!last_bird_ || is_tapped_) return;
    Entity& bird = bodies[*last_bird_];
    const BirdKind kind = bird.type.bird;
    const PowerRules& powers = rules->powers;
    if (!bird.is_alive() || kind == BirdKind::red || (bird.first_contact_step && kind != BirdKind::black) ||
        bird.position().x + bounds_of(bird.rules->outline).width() <= pivot_.x + powers.tap_distance_u)
      return;
    is_tapped_ = true;
    const Point velocity = from_box2d(bird.body->GetLinearVelocity());
    if (kind == BirdKind::yellow) {
      bird.body->ApplyLinearImpulseToCenter(
          to_box2d(velocity * (powers.yellow_impulse / std::max(1e-9, velocity.length()))), true);
    } else if (kind == BirdKind::blue) {
      for (const double turn_deg : powers.blue_turns_deg)
        spawn(bird.type, bird.position(), placed({velocity}, {{}, to_radians(turn_deg)}).front());
      bodies.remove(bird);
    } else if (kind == BirdKind::white) {
      spawn({Category::egg}, bird.position(), {0, -powers.egg_speed_u_per_s});
      bird.body->ApplyLinearImpulseToCenter(to_box2d({0, powers.white_impulse}), true);
    } else {
      Damage damage(*rules, bodies, steps);
      damage.explode(bird, rules->black_blast);
      settle(damage);
    }
  }

  void step() {
    const bool was_flying = is_in_free_flight();
    Damage damage(*rules, bodies, ++steps);
    forces_.apply(bodies, steps - 1, rules->world.step_s);
    const std::vector<Hit> hits = bodies.step();
    forces_.note(hits);
    damage.deal(hits);
    if (was_flying && is_in_free_flight()) flight.push_back(bodies[*last_bird_].position());
    for (Entity& entity : bodies.entities) {
      if (entity.body == nullptr) continue;
      if (entity.rules->mass > 0 && entity.body->IsAwake()) ++effort;
      if (entity.is(Category::bird)) age_bird(entity, damage);
      if (entity.is_alive() && entity.body->IsAwake() && is_out_of_bounds(entity)) damage.kill(entity);
      if (entity.death_step && steps - *entity.death_step >= steps_in(kDeadBlockLingersS))
        bodies.remove(entity);
    }
    settle(damage);
    blasts = std::exchange(fresh_blasts_, {});
  }

  void bed_in(int count) {
    for (int left = count - 1; left >= 0; --left) {
      bodies.step();
      for (Entity& entity : bodies.entities) {
        entity.body->SetAwake(false);  // Which also stops it.
        entity.body->SetAwake(left > 0);
      }
    }
    steps = steps_in(rules->world.grace_s) + 1;
  }

  void revise(const Rules& changed) {
    for (Entity& entity : bodies.entities) {
      if (entity.body == nullptr) continue;
      if (!entity.type.can_move()) {
        Bodies::revise(entity, changed.world.surface, 1, 1);
        continue;
      }
      const BodyRules old = rules->body_of(entity.type);
      const BodyRules now = changed.body_of(entity.type);
      Bodies::revise(entity, now.surface, now.mass / old.mass, old.life > 0 ? now.life / old.life : 1);
    }
    rules = &changed;
  }

  bool is_in_free_flight() const {
    if (!last_bird_ || is_tapped_) return false;
    const Entity& bird = bodies.entities[index(*last_bird_)];
    return bird.is_alive() && !bird.first_contact_step;
  }

  bool is_loaded() const {
    if (!last_bird_) return true;
    if (!rules->launch.reloads_at_first_contact) return count(Category::bird) == 0;
    const Entity& bird = bodies.entities[index(*last_bird_)];
    return !bird.is_alive() || bird.first_contact_step || (is_tapped_ && bird.type.bird == BirdKind::white);
  }

  int count(Category category) const {
    return static_cast<int>(
        std::ranges::count_if(bodies.entities, [&](const Entity& entity) { return entity.is(category); }));
  }

  Polygon ground() const {
    const WorldRules& world = rules->world;
    return Box{{-half_width_u_, world.ground_y - world.ground_thickness_u}, {half_width_u_, world.ground_y}}
        .corners();
  }

  std::vector<Sprite> sprites() const {
    std::vector<Sprite> found;
    for (const Entity& entity : bodies.entities) {
      if (entity.is_alive() && !entity.is(Category::ground) && !entity.rules->outline.empty() &&
          !forces_.is_waiting(entity.id, bodies))
        found.push_back(
            {entity.id, entity.type, &entity.rules->outline, entity.pose(), entity.life, entity.rules->life});
    }
    Point place = pivot_;
    for (std::size_t i = birds_shot; i < birds.size(); ++i) {
      const ObjectType type{.category = Category::bird, .bird = birds[i]};
      const Polygon& outline = rules->outline_of(type);
      const Box box = bounds_of(outline);
      if (i > birds_shot)
        place = {place.x - kWaitingGapInWidths * box.width(), rules->world.ground_y - box.low.y};
      found.push_back({static_cast<SceneId>(kFirstWaitingBirdId + i), type, &outline, {place}});
    }
    return found;
  }

  const Rules* rules;
  Bodies bodies;
  std::vector<BirdKind> birds;
  std::size_t birds_shot = 0;
  long steps = 0;
  long effort = 0;
  int score = 0;
  std::vector<Point> flight;
  std::vector<Circle> blasts;

 private:
  SceneId spawn(const ObjectType& type, Point position, Point velocity) {
    Entity& entity = bodies.add(type, rules->body_of(type), {position});
    entity.body->SetLinearVelocity(to_box2d(velocity));
    entity.born_step = steps;
    entity.launch_step = launch_step_;
    return entity.id;
  }

  long steps_in(double seconds) const { return std::lround(seconds / rules->world.step_s); }

  void settle(Damage& damage) {
    damage.finish();
    score += damage.points;
    append(fresh_blasts_, damage.blasts);
  }

  void age_bird(Entity& bird, Damage& damage) const {
    if (steps - bird.born_step >= steps_in(kLongestBirdLifeS)) return damage.kill(bird);
    if (!bird.first_contact_step) return;
    const long since_contact = steps - *bird.first_contact_step;
    if (bird.type.bird == BirdKind::black && since_contact >= steps_in(rules->powers.black_fuse_s))
      return damage.explode(bird, rules->black_blast);
    const bool is_tested = since_contact >= steps_in(kBirdLingersS) && since_contact % steps_in(1) == 0;
    if (is_tested && bird.body->GetLinearVelocity().Length() < kBirdAtRestUPerS) damage.kill(bird);
  }

  bool is_out_of_bounds(const Entity& entity) const {
    const double beyond_u = std::abs(entity.position().x) - half_width_u_;
    return beyond_u > 0 && entity.rules->mass > 0 &&
           beyond_u > bounds_of(entity.placed_outline()).width() / 2;
  }

  Forces forces_;
  Point pivot_;
  double half_width_u_;
  std::optional<SceneId> last_bird_;
  long launch_step_ = 0;
  bool is_tapped_ = false;
  std::vector<Circle> fresh_blasts_;
};

World::World(const Level& level, const Rules& rules) : state_(std::make_unique<State>(level, rules)) {}
World::World(const World& other) : state_(std::make_unique<State>(*other.state_)), is_fresh_copy_(true) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
  return *this = World(other);
}

void World::launch(double angle_deg, double power) {
  // Starting each shot from a copy leaves no hidden state of the solver in which the world could differ from
  // its copies.
  if (!std::exchange(is_fresh_copy_, false)) state_ = std::make_unique<State>(*state_);
  state_->launch(angle_deg, power);
}

void World::tap() {
  is_fresh_copy_ = false;
  state_->tap();
}
void World::step() {
  is_fresh_copy_ = false;
  state_->step();
}
void World::bed_in(int steps) {
  is_fresh_copy_ = false;
  state_->bed_in(steps);
}
void World::set_velocity(SceneId id, Point velocity, double spin_rad_per_s) {
  is_fresh_copy_ = false;
  b2Body* const body = state_->bodies[id].body;
  if (body == nullptr) return;
  body->SetLinearVelocity(to_box2d(velocity));
  body->SetAngularVelocity(static_cast<float>(spin_rad_per_s));
}
void World::set_pose(SceneId id, Pose pose) {
  is_fresh_copy_ = false;
  if (b2Body* const body = state_->bodies[id].body)
    body->SetTransform(to_box2d(pose.position), static_cast<float>(pose.angle_rad));
}
void World::revise(const Rules& rules) {
  is_fresh_copy_ = false;
  state_->revise(rules);
}
void World::scale_body(SceneId id, double mass_factor, double life_factor) {
  is_fresh_copy_ = false;
  Entity& entity = state_->bodies[id];
  if (entity.body != nullptr) Bodies::revise(entity, entity.rules->surface, mass_factor, life_factor);
}

std::optional<BodyState> World::state_of(SceneId id) const {
  if (index(id) >= state_->bodies.entities.size()) return std::nullopt;
  const Entity& entity = state_->bodies[id];
  if (!entity.is_alive()) return std::nullopt;
  return BodyState{entity.pose(), from_box2d(entity.body->GetLinearVelocity()),
                   entity.body->GetAngularVelocity(), entity.first_contact_step.has_value()};
}

void World::set_health(SceneId id, double health) {
  Entity& entity = state_->bodies[id];
  entity.life = health * entity.rules->life;
}
bool World::is_loaded() const {
  return state_->is_loaded();
}

bool World::is_stable() const {
  return std::ranges::none_of(state_->bodies.entities, [](const Entity& entity) {
    return entity.body != nullptr && (entity.type.category == Category::bird || entity.death_step ||
                                      (entity.rules->mass > 0 && entity.body->IsAwake()));
  });
}

double World::top_speed_u_per_s(Among among) const {
  float fastest = 0;
  for (const Entity& entity : state_->bodies.entities) {
    if (entity.body != nullptr && (among == Among::all || entity.type.category < Category::bird))
      fastest = std::max(fastest, entity.body->GetLinearVelocity().LengthSquared());
  }
  return std::sqrt(fastest);
}

std::vector<Motion> World::fliers() const {
  std::vector<Motion> found;
  for (const Entity& entity : state_->bodies.entities) {
    if (entity.is_alive() && entity.type.category >= Category::bird)
      found.push_back({entity.position(), from_box2d(entity.body->GetLinearVelocity())});
  }
  return found;
}

long World::effort() const {
  return state_->effort;
}
double World::time_s() const {
  return static_cast<double>(state_->steps) * rules().world.step_s;
}
int World::score() const {
  return state_->score;
}
int World::pigs_left() const {
  return state_->count(Category::pig);
}
int World::birds_left() const {
  return static_cast<int>(state_->birds.size() - state_->birds_shot);
}
const Rules& World::rules() const {
  return *state_->rules;
}

Scene World::scene() const {
  Scene scene{{{{}, {Category::ground}, state_->ground()}}};
  for (const Sprite& sprite : sprites())
    scene.objects.push_back({sprite.id, sprite.type, placed(*sprite.outline, sprite.pose)});
  return scene;
}

std::vector<Sprite> World::sprites() const {
  return state_->sprites();
}
const std::vector<Point>& World::flight() const {
  return state_->flight;
}
bool World::is_in_free_flight() const {
  return state_->is_in_free_flight();
}
const std::vector<Circle>& World::blasts() const {
  return state_->blasts;
}

}  // namespace skua::birds
