#include "agent/birds/skua/model.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "agent/birds/beliefs/laws.h"
#include "agent/birds/own_domain.h"
#include "agent/birds/skua/structure.h"
#include "agent/birds/skua/tap_marks.h"
#include "agent/birds/skua/toppling.h"
#include "agent/loop/stages.h"
#include "planner/pddl/problem_builder.h"
#include "support/ranges.h"

namespace skua::embedded {
std::string_view detailed_birds_domain();
}

namespace skua::birds::detailed {
namespace {

using pddl::ObjectId;
using Item = Survey::Item;

constexpr double kHighestAngleDeg = 86;
/// One default step of the planner is this many degrees.
constexpr double kAimDeg = 0.5;
constexpr double kLaterShotShare = 0.6;
constexpr std::array kPartPullsPercent = {90, 80};
constexpr double kBlockWorth = 0.01;
/// Of a block that hides a pig from a direct shot.
constexpr double kCoverWorth = 0.04;
/// A bird with two colliders often, but not always, hits with both.
constexpr double kSecondHitShare = 0.5;
/// A box that grips harder than this does not slide. A square one tumbles, which is like rolling with this
/// drag, and another is slowed no more than by this friction.
constexpr double kFrictionOfTumbling = 1;
constexpr double kDragOfTumblingPerS = 1.1;

/// How far from where the model lands it a thing may still reach a pig.
constexpr double kStrayOfBlockU = 3.5;
constexpr double kStrayOfBirdU = 1;

constexpr std::array kSides = {"s1", "s2", "s3", "s4"};

std::string type_of(const Item& item) {
  constexpr std::array kTypes = {"platform", "block", "pig", "tnt"};
  return kTypes.at(index(item.type.category) - index(Category::platform));
}

std::string stem_of(const Item& item) {
  return item.is(Category::block) ? std::string(kMaterialNames[index(item.type.material)]) : type_of(item);
}

/// The outward normals of a hull's four longest edges that face different ways.
std::vector<Point> main_normals(const Polygon& hull) {
  std::vector<Point> edges;
  for (std::size_t i = 0; i < hull.size(); ++i) edges.push_back(hull[(i + 1) % hull.size()] - hull[i]);
  std::ranges::stable_sort(edges, std::greater<>(), &Point::length);
  std::vector<Point> normals;
  const auto add = [&](Point normal) {
    if (normals.size() < kSides.size() &&
        std::ranges::none_of(normals, [&](Point known) { return known.dot(normal) > 0.85; }))
      normals.push_back(normal);
  };
  for (const Point edge : edges) add(Point{edge.y, -edge.x} * (1 / edge.length()));
  for (int turn_deg = 0; turn_deg < 360; turn_deg += 45) add(direction_of(to_radians(turn_deg)));
  return normals;
}

const pddl::Task& domain_of(const Setting& setting) {
  const Laws* const laws = setting.influences.laws;
  if (laws != nullptr && laws->domain() != nullptr) return *laws->domain();
  return setting.domain != nullptr ? *setting.domain : usual_domain();
}

/// A copy of the domain of version 0.2.0 plans one bird, and has nothing that slides or topples.
bool is_of_first_version(const pddl::Task& task) {
  return std::ranges::count(task.domain.predicates, "between-shots", &pddl::Signature::name) == 0;
}

class Translator {
 public:
  Translator(const Setting& setting, ProblemForm form)
      : rules_(setting.rules),
        influences_(setting.influences),
        health_(setting.health),
        may_pull_partly_(setting.may_pull_partly),
        form_(form),
        is_first_version_(is_of_first_version(domain_of(setting))),
        survey_(setting.scene, rules_, kContactGapU),
        structure_(survey_, rules_),
        problem_(domain_of(setting), std::string(name(form))),
        pivot_(pivot_in(setting.scene, rules_)),
        queue_(bird_queue(setting.scene)) {
    if (form != ProblemForm::full)
      queue_.resize(std::min(queue_.size(), is_first_version_ ? 1 : kMostBirdsPlanned));
    for (const Item& item : survey_.items) {
      if (is_modelled(item)) solids_.push_back(&item);
    }
    choose_projectiles();
    cover_ = cover_in(survey_, rules_.bird_radius_u(queue_.at(0)));
    // A bird's body may lie off the point from which it is launched.
    pivot_ =
        pivot_ + rules_.birds[index(queue_.at(0))].body.colliders.front().circle.value_or(Circle{}).centre;
    // Downward as far as the ground five units ahead, in whole degrees.
    lowest_angle_deg_ = -std::floor(to_degrees(std::atan2(std::max(0.0, pivot_.y - survey_.ground_y), 5)));
    for (const BirdKind kind : queue_) margin_u_ = std::max(margin_u_, rules_.bird_radius_u(kind));
  }

  pddl::Task translate() && {
    add_world();
    std::optional<ObjectId> last;
    for (std::size_t i = 0; i < queue_.size(); ++i) last = add_bird(i, last);
    for (const Item* item : solids_) add_solid(*item);
    if (!is_first_version_) add_motion_of_blocks();
    add_influences();
    add_links("jostles", "jostle-share", structure_.jostles);
    add_links("rests-on", "dependence", structure_.dependences);
    add_links("may-fall-on", "fall-chance", structure_.falls);
    if (form_ != ProblemForm::full) {
      if (form_ != ProblemForm::any_harm) problem_.goal("pig-killed");
      if (is_first_version_) {
        problem_.goal("spent", {last.value()});
      } else {
        problem_.goal("between-shots");
      }
      problem_.maximize("harm");
    }
    return std::move(problem_).build();
  }

 private:
  bool is_modelled(const Item& item) const {
    return form_ != ProblemForm::no_blocks || item.is(Category::pig) || item.is(Category::platform);
  }

  bool is_crowded() const { return survey_.items.size() > kMostSolidsFollowedClosely; }
  bool is_projectile(const Item& item) const { return std::ranges::count(projectiles_, &item) > 0; }
  double hops() const {
    if (is_crowded()) return 6;
    // What cannot slide follows a ramp in low hops.
    return is_first_version_ ? 30 : 14;
  }
  static double radius_of(const Item& item) { return (item.is_round() ? 0.49 : 0.5) * item.box.height(); }

  /// The blocks that a hit sends on their way: round ones, and squat ones that carry little. The nearest to a
  /// pig come first.
  void choose_projectiles() {
    constexpr double kWidestU = 0.45;
    for (const Item* item : solids_) {
      if (!item->is(Category::block) || radius_of(*item) > kWidestU) continue;
      const bool is_squat =
          item->box.height() < 1.3 * item->box.width() && item->box.width() < 2.3 * item->box.height();
      if (item->is_round() || (is_squat && structure_.heft(*item) < 1.5 * rules_.body_of(item->type).mass))
        projectiles_.push_back(item);
    }
    const std::vector<const Item*> pigs = survey_.all(Category::pig);
    std::ranges::stable_sort(projectiles_, {}, [&](const Item* item) {
      double nearest_u = INFINITY;
      for (const Item* pig : pigs) nearest_u = std::min(nearest_u, (pig->centre() - item->centre()).length());
      return nearest_u * (item->is_round() ? 0.5 : 1);
    });
    projectiles_.resize(std::min<std::size_t>(projectiles_.size(), is_crowded() ? 3 : 12));
    for (const Item* item : projectiles_) margin_u_ = std::max(margin_u_, radius_of(*item));
  }

  /// The lowest platform that lies right across it.
  double ceiling_over(const Item& pig) const {
    double lowest_y = 1000;
    for (const Item* platform : survey_.all(Category::platform)) {
      const Box& box = platform->box;
      if (box.low.y > pig.centre().y && box.low.x < pig.box.low.x && pig.box.high.x < box.high.x)
        lowest_y = std::min(lowest_y, box.high.y);
    }
    return lowest_y;
  }

  double health_of(const Item& item) const {
    const std::vector<const Item*> pigs = survey_.all(Category::pig);
    const auto place = static_cast<std::size_t>(std::ranges::find(pigs, &item) - pigs.begin());
    return place < std::min(pigs.size(), health_.size()) ? health_[place] : 1;
  }

  double worth_of(const Item& item) const {
    constexpr double kStrayU = 4;
    if (item.is(Category::pig)) return pig_worth(survey_, item, rules_);
    if (std::ranges::count(cover_, &item) > 0) return kCoverWorth;
    const bool is_stray = item.is_on_ground && item.neighbours.empty() &&
                          std::ranges::none_of(survey_.all(Category::pig), [&](const Item* pig) {
                            return (pig->centre() - item.centre()).length() < kStrayU;
                          });
    return is_stray ? 0 : kBlockWorth;
  }

  void add_world() {
    double far_edge = pivot_.x;
    double near_edge = INFINITY;
    for (const Item& item : survey_.items) {
      far_edge = std::max(far_edge, item.box.high.x);
      near_edge = std::min(near_edge, item.box.low.x);
    }
    const std::pair<const char*, double> values[] = {{"pivot-x", pivot_.x},
                                                     {"pivot-y", pivot_.y},
                                                     {"pull", rules_.launch.pull_u},
                                                     {"launch-speed", rules_.launch.speed_u_per_s},
                                                     {"game-step", rules_.world.step_s},
                                                     {"fuse-time", rules_.powers.black_fuse_s},
                                                     {"ground", survey_.ground_y},
                                                     {"ground-roughness", rules_.world.surface.friction},
                                                     {"near-edge", std::min(far_edge, near_edge) - 1},
                                                     {"far-edge", far_edge + 2},
                                                     {"angle", lowest_angle_deg_},
                                                     {"lowest-angle", lowest_angle_deg_},
                                                     {"highest-angle", kHighestAngleDeg},
                                                     {"aim-rate", kAimDeg},
                                                     {"urgency", 1}};
    for (const auto& [function, value] : values) problem_.value(function, {}, value);
    for (const char* function : {"x", "y", "vx", "vy", "radius", "fuse", "queue-length", "harm", "nx", "ny"})
      problem_.value(function, {}, 0);
    problem_.fact("idle");
  }

  /// What flies needs no start of its own: the action or event that queues it gives it one.
  void add_flier(ObjectId id, const ObjectType& type, double radius_u, double most_hops) {
    const BodyRules body = rules_.body_of(type);
    problem_.value("radius-of", {id}, radius_u);
    problem_.value("mass-of", {id}, body.mass);
    problem_.value("gravity-of", {id}, rules_.world.gravity_u_per_s2 * body.gravity_scale);
    problem_.value("bounce-of", {id}, body.surface.bounce);
    const bool is_round = type.category != Category::block || type.shape >= BlockShape::circle;
    const Box box = bounds_of(body.outline);
    const bool tumbles = !is_round && body.surface.friction > kFrictionOfTumbling &&
                         body.outline.size() == 4 && std::abs(box.width() / box.height() - 1) < 0.2;
    problem_.value(
        "friction-of", {id},
        is_round || tumbles ? body.surface.friction : std::min(body.surface.friction, kFrictionOfTumbling));
    if (!is_first_version_)
      problem_.value("roll-drag-of", {id}, tumbles ? kDragOfTumblingPerS : body.angular_drag / 3);
    problem_.value("stray-of", {id}, type.category == Category::block ? kStrayOfBlockU : kStrayOfBirdU);
    problem_.value("drag-of", {id}, body.linear_drag);
    problem_.value("spin-drag-of", {id}, body.angular_drag);
    problem_.value("slip-share-of", {id}, is_round || tumbles ? 1.0 / 3 : 1);
    problem_.value("hops-of", {id}, most_hops);
    problem_.value("start-trust", {id}, 1);
    add_bites(id, type);
  }

  void add_bites(ObjectId id, const ObjectType& type) {
    const BodyRules body = rules_.body_of(type);
    const double hits = body.colliders.size() > 1 ? 1 + kSecondHitShare : 1;
    const auto bite = [&](const ObjectType& victim) {
      return hits * (type.category == Category::bird ? rules_.bird_damage_per_speed(type.bird, victim)
                                                     : rules_.damage_per_speed(body.mass));
    };
    for (const Material material : {Material::wood, Material::stone, Material::ice})
      problem_.value("bite-of", {id, problem_.named(std::string(kMaterialNames[index(material)]))},
                     bite({.material = material}));
    problem_.value("bite-of", {id, problem_.named("soft")}, bite({Category::pig}));
  }

  void add_blast(ObjectId id, const Blast& blast) {
    const bool is_linear = rules_.damage == DamageModel::momentum;
    problem_.value("reach-of", {id}, blast.radius_u);
    problem_.value("near-of", {id}, is_linear ? 0 : blast.damage);
    problem_.value("far-of", {id}, is_linear ? blast.damage : 0);
    problem_.value("push-of", {id}, rules_.blast_impulse(blast, 1) / rules_.blast_damage(blast, 1));
  }

  ObjectId add_bird(std::size_t place, std::optional<ObjectId> previous) {
    const BirdKind kind = queue_[place];
    const std::string bird_name = fmt::format("{}-{}", colour_of(kind), place + 1);
    const ObjectId bird = problem_.object(bird_name, "bird");
    if (previous) {
      problem_.fact("follows", {bird, *previous});
    } else {
      problem_.fact("loaded", {bird});
    }
    add_flier(bird, {.category = Category::bird, .bird = kind}, rules_.bird_radius_u(kind), hops());
    problem_.value("urgency-of", {bird}, std::pow(kLaterShotShare, place));
    add_power(bird, bird_name, kind);
    const ObjectId full = add_aim(bird, fmt::format("full-pull-{}", place + 1), 1, lowest_angle_deg_);
    for (const double x :
         tap_marks(kind, solids_, pivot_.x + rules_.powers.tap_distance_u, queue_.size() == 1))
      problem_.fact("may-tap", {full, add_mark(x)});
    for (const int percent : kPartPullsPercent) {
      if (may_pull_partly_) add_aim(bird, fmt::format("pull-{}-{}", percent, place + 1), percent / 100.0, 0);
    }
    return bird;
  }

  void add_power(ObjectId bird, const std::string& bird_name, BirdKind kind) {
    const PowerRules& powers = rules_.powers;
    const double mass = rules_.birds[index(kind)].body.mass;
    const auto add_child = [&](const std::string& suffix) {
      const ObjectId child = problem_.object(bird_name + suffix, "offspring");
      problem_.fact("child-of", {child, bird});
      return child;
    };
    if (kind == BirdKind::yellow) {
      problem_.fact("boosts", {bird});
      problem_.value("boost", {bird}, powers.yellow_impulse / mass);
    } else if (kind == BirdKind::blue) {
      problem_.fact("splits", {bird});
      for (std::size_t i = 0; i < powers.blue_turns_deg.size(); ++i) {
        const ObjectId child = add_child(fmt::format("-part-{}", i + 1));
        add_flier(child, {.category = Category::bird, .bird = kind}, rules_.bird_radius_u(kind), hops() / 2);
        problem_.value("turn", {child}, to_radians(powers.blue_turns_deg[i]));
      }
    } else if (kind == BirdKind::white) {
      problem_.fact("lays", {bird});
      problem_.value("boost", {bird}, powers.white_impulse / mass);
      const ObjectId egg = add_child("-egg");
      add_flier(egg, {Category::egg}, bounds_of(rules_.egg.outline).width() / 2, 0);
      problem_.value("drop-speed", {egg}, powers.egg_speed_u_per_s);
      problem_.fact("bursts", {egg});
      add_blast(egg, rules_.egg_blast);
    } else if (kind == BirdKind::black) {
      problem_.fact("has-fuse", {bird});
      problem_.fact("bursts", {bird});
      add_blast(bird, rules_.black_blast);
    }
  }

  ObjectId add_aim(ObjectId bird, const std::string& aim_name, double pull, double from_deg) {
    const ObjectId aim = problem_.object(aim_name, "aim");
    problem_.fact("may-aim", {bird, aim});
    problem_.value("pull-share", {aim}, pull);
    problem_.value("from-angle", {aim}, from_deg);
    problem_.value("to-angle", {aim}, kHighestAngleDeg);
    return aim;
  }

  ObjectId add_mark(double x) {
    const ObjectId mark = problem_.object(fmt::format("mark-{}", ++marks_), "mark");
    problem_.value("mark-x", {mark}, x);
    return mark;
  }

  void add_solid(const Item& item) {
    const ObjectId id = ids_[&item] = problem_.object(name_of(item), type_of(item));
    const Box reach = item.box.grown(margin_u_ + 0.02);
    const double size_u = (item.box.width() + item.box.height()) / 4;
    const std::pair<const char*, double> values[] = {
        {"left", reach.low.x},
        {"right", reach.high.x},
        {"bottom", reach.low.y},
        {"top", reach.high.y},
        {"cx", item.centre().x},
        {"cy", item.centre().y},
        {"size", item.is(Category::pig) ? 0.9 * size_u : size_u}};
    for (const auto& [function, value] : values) problem_.value(function, {id}, value);
    const Surface surface = item.type.can_move() ? rules_.body_of(item.type).surface : rules_.world.surface;
    problem_.value("roughness", {id}, surface.friction);
    problem_.value("springiness", {id}, surface.bounce);
    if (item.is_round() || item.is(Category::pig)) {
      problem_.fact("round", {id});
    } else {
      add_sides(id, item.hull, !is_projectile(item) && !is_first_version_);
    }
    if (item.type.can_move()) add_loose(id, item, item.is(Category::block) ? stem_of(item) : "soft");
    if (!is_projectile(item)) return;
    problem_.fact("rolls", {id});
    add_flier(id, item.type, 0.96 * radius_of(item), 2 * hops());
    problem_.value("start-x", {id}, item.centre().x);
    problem_.value("start-y", {id}, item.centre().y);
  }

  void add_sides(ObjectId id, const Polygon& hull, bool bears_weight) {
    constexpr double kSteepestFloor = 0.35;
    constexpr double kFlatU = 0.02;
    const std::vector<Point> normals = main_normals(hull);
    for (std::size_t i = 0; i < kSides.size(); ++i) {
      const Point normal = normals.at(i);
      const ObjectId side = problem_.named(kSides[i]);
      problem_.value("side-nx", {id, side}, normal.x);
      problem_.value("side-ny", {id, side}, normal.y);
      const double offset_u = std::ranges::max(hull, {}, [&](Point p) { return p.dot(normal); }).dot(normal);
      problem_.value("side-offset", {id, side}, offset_u);
      if (!bears_weight || normal.y < kSteepestFloor) continue;
      Polygon ends = hull;
      std::erase_if(ends, [&](Point p) { return p.dot(normal) < offset_u - kFlatU; });
      problem_.fact("floor", {id, side});
      problem_.value("side-left", {id, side}, bounds_of(ends).low.x);
      problem_.value("side-right", {id, side}, bounds_of(ends).high.x);
    }
  }

  void add_motion_of_blocks() {
    for (const char* function : {"tilt", "tilt-rate", "sense", "last-tilt", "floor-left", "floor-right"})
      problem_.value(function, {}, 0);
    for (const Item* item : solids_) {
      if (item->type.can_move()) problem_.value("fling", {ids_.at(item)}, 0);
      if (item->is(Category::pig)) problem_.value("ceiling", {ids_.at(item)}, ceiling_over(*item));
    }
    add_tall_blocks();
    add_perches();
  }

  void add_tall_blocks() {
    for (const Item* item : solids_) {
      const std::optional<Toppling> toppling = toppling_of(*item, survey_, rules_);
      if (!toppling) continue;
      const ObjectId id = ids_.at(item);
      problem_.fact("tall", {id});
      add_bites(id, item->type);
      const std::pair<const char*, double> values[] = {{"foot", item->box.low.y},
                                                       {"stature", item->box.height()},
                                                       {"inertia", toppling->inertia},
                                                       {"balance-of", toppling->balance_rad},
                                                       {"lean-of", toppling->lean_per_s2},
                                                       {"last-left", toppling->last_tilts_rad[0]},
                                                       {"last-right", toppling->last_tilts_rad[1]}};
      for (const auto& [function, value] : values) problem_.value(function, {id}, value);
      for (const auto& [victim, tilt_rad, lever_u] : toppling->swept) {
        problem_.fact("sweeps", {id, ids_.at(victim)});
        problem_.value("meets-at", {id, ids_.at(victim)}, tilt_rad);
        problem_.value("lever", {id, ids_.at(victim)}, lever_u);
      }
    }
  }

  void add_perches() {
    for (const Item* item : projectiles_) {
      if (item->supports.size() == 1 && item->supports.front()->type.can_move())
        problem_.fact("perched", {ids_.at(item), ids_.at(item->supports.front())});
    }
  }

  void add_loose(ObjectId id, const Item& item, const std::string& material) {
    const BodyRules body = rules_.body_of(item.type);
    const bool is_pig = item.is(Category::pig);
    problem_.fact("made-of", {id, problem_.named(material)});
    // A pig that only birds can kill is worth any touch.
    problem_.value("life", {id}, body.birds_to_kill > 0 ? 0.1 : health_of(item) * body.life);
    problem_.value("defence", {id}, body.defence);
    problem_.value("heft", {id}, structure_.heft(item));
    problem_.value("stability", {id}, structure_.stability(item));
    problem_.value("worth", {id}, worth_of(item));
    for (const char* function : {"shove", "upset", "blow"}) problem_.value(function, {id}, 0);
    if (is_pig) problem_.value("menace", {id}, 0);
    if (item.is(Category::tnt)) add_blast(id, rules_.tnt_blast);
    if (is_pig && form_ == ProblemForm::full) problem_.goal("dead", {id});
  }

  void add_influences() {
    for (const Gust& gust : influences_.gusts) {
      const ObjectId id =
          problem_.object(fmt::format("field-{}", &gust - influences_.gusts.data() + 1), "gust");
      const Box region = gust.region.grown(rules_.bird_radius_u(queue_.front()));
      const std::pair<const char*, double> values[] = {
          {"field-left", region.low.x}, {"field-right", region.high.x}, {"field-bottom", region.low.y},
          {"field-top", region.high.y}, {"push-x", gust.push.x},        {"push-y", gust.push.y}};
      for (const auto& [function, value] : values) problem_.value(function, {id}, value);
    }
    if (influences_.laws == nullptr || influences_.laws->domain() == nullptr) return;
    influences_.laws->describe(influences_, problem_, [&](SceneId id) -> std::optional<ObjectId> {
      const auto solid = std::ranges::find(solids_, id, &Item::id);
      return solid == solids_.end() ? std::nullopt : std::optional(ids_.at(*solid));
    });
  }

  void add_links(const char* predicate, const char* function, const std::vector<Structure::Link>& links) {
    for (const auto& [from, to, strength] : links) {
      if (!is_modelled(*from) || !is_modelled(*to)) continue;
      problem_.fact(predicate, {ids_.at(from), ids_.at(to)});
      problem_.value(function, {ids_.at(from), ids_.at(to)}, strength);
    }
  }

  const Rules& rules_;
  const Influences& influences_;
  const std::vector<double>& health_;
  bool may_pull_partly_;
  ProblemForm form_;
  bool is_first_version_;
  Survey survey_;
  Structure structure_;
  pddl::ProblemBuilder problem_;
  Point pivot_;
  std::vector<BirdKind> queue_;
  std::vector<const Item*> solids_;
  std::vector<const Item*> projectiles_;
  std::vector<const Item*> cover_;
  double lowest_angle_deg_ = 0;
  double margin_u_ = 0;
  int marks_ = 0;
  std::map<const Item*, ObjectId> ids_;
};

}  // namespace

std::string_view domain_text() {
  return embedded::detailed_birds_domain();
}

const pddl::Task& usual_domain() {
  static const pddl::Task task = loop::read_built_in_domain("domains/birds/detailed.pddl", domain_text());
  return task;
}

std::string name_of(const Item& item) {
  return fmt::format("{}-{}", stem_of(item), index(item.id));
}

pddl::Task to_task(const Setting& setting, ProblemForm form) {
  pddl::Task task = Translator(setting, form).translate();
  if (&domain_of(setting) != &usual_domain()) start_added_functions(task, usual_domain().domain);
  return task;
}

}  // namespace skua::birds::detailed
