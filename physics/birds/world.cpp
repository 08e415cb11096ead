#include "physics/birds/world.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "physics/birds/bodies.h"
#include "support/strong_id.h"

namespace skua::birds {
namespace {

constexpr double kBirdLingersS = 3;
constexpr double kBirdAtRestUPerS = 0.001;
/// The game has no such limit, but a bird can roll or jitter for ever.
constexpr double kLongestBirdLifeS = 20;
/// Keeps a blast at the very centre of an object finite.
constexpr double kNearestBlastU = 0.05;
constexpr double kWaitingGapInWidths = 1.75;
/// Above the ids of all bodies.
constexpr std::uint32_t kFirstWaitingBirdId = 1'000'000;

BodyRules fixed_box(const Polygon& outline, const Polygon& solid) {
  return {outline, {Collider{{solid}}}};
}

}  // namespace

class World::State {
 public:
  State(const Level& level, const Rules& rules)
      : rules_(rules),
        bodies_(rules.world),
        birds_(level.birds),
        pivot_(level.slingshot + rules.launch.pivot),
        half_width_u_(rules.world.half_width_u * level.width) {
    const WorldRules& world = rules.world;
    const Polygon ground = rectangle(world.ground_length_u, world.ground_thickness_u);
    for (int i = 0; i < level.width; ++i) {
      const double x =
          (i - (level.width - 1) / 2.0) * world.ground_length_u + (level.width > 1 ? world.ground_seam_x : 0);
      bodies_.add({Category::ground}, fixed_box(ground, ground),
                  {x, world.ground_y - world.ground_thickness_u / 2});
    }
    bodies_.add({Category::slingshot}, fixed_box(rules.launch.picture.corners(), rules.launch.post.corners()),
                level.slingshot);
    // The game's order of creation, which the solver's order follows.
    for (const Category category : {Category::pig, Category::block, Category::platform, Category::tnt}) {
      for (const Placement& object : level.objects) {
        if (object.type.category != category) continue;
        const Polygon box =
            rectangle(world.platform_size_u * object.scale.x, world.platform_size_u * object.scale.y);
        bodies_.add(object.type,
                    category == Category::platform ? fixed_box(box, box) : rules.body_of(object.type),
                    object.position, to_radians(object.rotation_deg));
      }
    }
  }

  void launch(double angle_deg) {
    if (birds_left() == 0) throw std::logic_error("no bird is left to launch");
    const LaunchRules& launch = rules_.launch;
    const Point direction{std::cos(to_radians(angle_deg)), std::sin(to_radians(angle_deg))};
    tappable_ = &spawn({.category = Category::bird, .bird = birds_[birds_shot_++]},
                       pivot_ - Point{direction.x * launch.pull_u, direction.y * launch.pull_u},
                       to_box2d({direction.x * launch.speed_u_per_s, direction.y * launch.speed_u_per_s}));
  }

  void tap() {
    Entity* bird = tappable_;
    if (bird == nullptr || bird->body == nullptr ||
        (bird->first_contact_s && bird->type.bird != BirdKind::black))
      return;
    const PowerRules& powers = rules_.powers;
    if (bird->position().x + bounds_of(bird->outline).width() <= pivot_.x + powers.tap_distance_u) return;
    tappable_ = nullptr;
    b2Vec2 velocity = bird->body->GetLinearVelocity();
    switch (bird->type.bird) {
      case BirdKind::red:
        break;
      case BirdKind::yellow:
        velocity.Normalize();
        bird->body->ApplyLinearImpulseToCenter(static_cast<float>(powers.yellow_impulse) * velocity, true);
        break;
      case BirdKind::blue:
        for (const double turn_deg : powers.blue_turns_deg) {
          spawn(bird->type, bird->position(),
                b2Mul(b2Rot(static_cast<float>(to_radians(turn_deg))), velocity));
        }
        bodies_.remove(*bird);
        break;
      case BirdKind::white:
        spawn({Category::egg}, bird->position(), to_box2d({0, -powers.egg_impulse / rules_.egg.mass}));
        bird->body->ApplyLinearImpulseToCenter(to_box2d({0, powers.white_impulse}), true);
        break;
      case BirdKind::black:
        explode(*bird, rules_.black_blast);
        break;
    }
    resolve_blasts();
  }

  void step() {
    const std::vector<Hit> hits = bodies_.step();
    ++steps_;
    for (const Hit& hit : hits) {
      suffer(*hit.first, *hit.second, hit.speed_u_per_s);
      suffer(*hit.second, *hit.first, hit.speed_u_per_s);
    }
    for (Entity& entity : bodies_.entities) {
      if (entity.is(Category::bird)) age_bird(entity);
      if (entity.body != nullptr && entity.body->IsAwake() && is_out_of_bounds(entity)) kill(entity);
    }
    resolve_blasts();
  }

  bool is_stable() const {
    return std::ranges::none_of(bodies_.entities, [](const Entity& entity) {
      return entity.is(Category::bird) ||
             (entity.body != nullptr && entity.body->GetType() == b2_dynamicBody && entity.body->IsAwake());
    });
  }

  Scene scene() const {
    const WorldRules& world = rules_.world;
    Scene scene;
    scene.objects.push_back(
        {{},
         {Category::ground},
         Box{{-half_width_u_, world.ground_y - world.ground_thickness_u}, {half_width_u_, world.ground_y}}
             .corners()});
    for (const Entity& entity : bodies_.entities) {
      if (entity.body != nullptr && !entity.is(Category::ground))
        scene.objects.push_back({entity.id, entity.type, entity.placed_outline()});
    }
    Point place = pivot_;
    for (std::size_t i = birds_shot_; i < birds_.size(); ++i) {
      const Polygon& outline = rules_.birds[index(birds_[i])].body.outline;
      const Box box = bounds_of(outline);
      if (i > birds_shot_) place = {place.x - kWaitingGapInWidths * box.width(), world.ground_y - box.low.y};
      scene.objects.push_back({static_cast<SceneId>(kFirstWaitingBirdId + i),
                               {.category = Category::bird, .bird = birds_[i]},
                               placed(outline, place, 0)});
    }
    return scene;
  }

  double time_s() const { return static_cast<double>(steps_) * rules_.world.step_s; }
  int score() const { return score_; }
  int birds_left() const { return static_cast<int>(birds_.size() - birds_shot_); }
  int pigs_left() const {
    return static_cast<int>(std::ranges::count_if(
        bodies_.entities, [](const Entity& entity) { return entity.is(Category::pig); }));
  }

 private:
  Entity& spawn(const ObjectType& type, Point position, b2Vec2 velocity) {
    Entity& entity = bodies_.add(type, rules_.body_of(type), position);
    entity.body->SetLinearVelocity(velocity);
    entity.born_s = time_s();
    return entity;
  }

  long steps_since(double since_s) const { return std::lround((time_s() - since_s) / rules_.world.step_s); }
  long steps_in(double seconds) const { return std::lround(seconds / rules_.world.step_s); }

  void suffer(Entity& victim, const Entity& other, double speed_u_per_s) {
    if (victim.body == nullptr) return;
    if (!victim.first_contact_s) victim.first_contact_s = time_s();
    if (victim.is(Category::egg)) return explode(victim, rules_.egg_blast);
    if (victim.life == 0) return;
    const bool by_bird = other.type.category == Category::bird;
    const double factor =
        by_bird && victim.is(Category::block)
            ? rules_.birds[index(other.type.bird)].damage_factors[index(victim.type.material)]
            : 1;
    hurt(victim, speed_u_per_s * factor);
    if (by_bird && (victim.is(Category::block) || victim.is(Category::pig))) {
      const auto tenths = static_cast<int>(std::lround(10 * speed_u_per_s * factor));
      if (tenths > 1) score_ += tenths * rules_.points.per_tenth_of_damage;
    }
  }

  void hurt(Entity& victim, double damage) {
    if (victim.body == nullptr || victim.life == 0) return;
    victim.life -= damage;
    if (victim.life <= 0) kill(victim);
  }

  void kill(Entity& entity) {
    if (entity.is(Category::tnt)) return explode(entity, rules_.tnt_blast);
    if (entity.is(Category::pig)) score_ += rules_.points.pig;
    if (entity.is(Category::block)) score_ += rules_.points.block;
    bodies_.remove(entity);
  }

  void explode(Entity& source, const Blast& blast) {
    blasts_.emplace_back(source.position(), blast);
    bodies_.remove(source);
  }

  void resolve_blasts() {
    for (; !blasts_.empty(); blasts_.pop_front()) {
      const auto [centre, blast] = blasts_.front();
      for (Entity& entity : bodies_.entities) {
        if (entity.body == nullptr || entity.life == 0) continue;
        const int colliders = Bodies::colliders_within(entity, {centre, blast.radius_u});
        if (colliders == 0) continue;
        b2Vec2 away = to_box2d(entity.position() - centre);
        const double distance_u = std::max<double>(away.Normalize(), kNearestBlastU);
        entity.body->ApplyLinearImpulseToCenter(
            static_cast<float>(colliders * blast.power / (2 * distance_u)) * away, true);
        hurt(entity, colliders * blast.damage / distance_u);
      }
    }
  }

  void age_bird(Entity& bird) {
    if (steps_since(bird.born_s) >= steps_in(kLongestBirdLifeS)) return bodies_.remove(bird);
    if (!bird.first_contact_s) return;
    const long steps = steps_since(*bird.first_contact_s);
    if (bird.type.bird == BirdKind::black && steps >= steps_in(rules_.powers.black_fuse_s))
      return explode(bird, rules_.black_blast);
    const bool is_tested = steps >= steps_in(kBirdLingersS) && steps % steps_in(1) == 0;
    if (is_tested && bird.body->GetLinearVelocity().Length() < kBirdAtRestUPerS) bodies_.remove(bird);
  }

  bool is_out_of_bounds(const Entity& entity) const {
    const double beyond_u = std::abs(entity.position().x) - half_width_u_;
    return beyond_u > 0 && entity.body->GetType() == b2_dynamicBody &&
           beyond_u > bounds_of(entity.placed_outline()).width() / 2;
  }

  const Rules& rules_;
  Bodies bodies_;
  std::vector<BirdKind> birds_;
  std::size_t birds_shot_ = 0;
  Point pivot_;
  double half_width_u_;
  long steps_ = 0;
  int score_ = 0;
  Entity* tappable_ = nullptr;
  std::deque<std::pair<Point, Blast>> blasts_;
};

World::World(const Level& level, const Rules& rules) : state_(std::make_unique<State>(level, rules)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::launch(double angle_deg) {
  state_->launch(angle_deg);
}
void World::tap() {
  state_->tap();
}
void World::step() {
  state_->step();
}
bool World::is_stable() const {
  return state_->is_stable();
}
double World::time_s() const {
  return state_->time_s();
}
int World::score() const {
  return state_->score();
}
int World::pigs_left() const {
  return state_->pigs_left();
}
int World::birds_left() const {
  return state_->birds_left();
}
Scene World::scene() const {
  return state_->scene();
}

}  // namespace skua::birds
