#include "physics/birds/rules.h"

#include <algorithm>
#include <stdexcept>

#include <box2d/b2_settings.h>
#include <fmt/format.h>

#include "physics/birds/kind.h"
#include "support/text.h"

namespace skua::birds {
namespace {

constexpr double kDamagePerMomentum = 5.61;
/// Keeps a blast at the very centre of an object finite.
constexpr double kNearestBlastU = 0.05;

constexpr std::array kFactors = {
    std::pair{"gravity", &Perturbation::gravity},   std::pair{"launch", &Perturbation::launch},
    std::pair{"strength", &Perturbation::strength}, std::pair{"friction", &Perturbation::friction},
    std::pair{"bounce", &Perturbation::bounce},     std::pair{"mass", &Perturbation::mass}};

const BodyRules& base_body(const Rules& rules, const ObjectType& type) {
  switch (type.category) {
    case Category::pig:
      return rules.pigs[index(type.pig)];
    case Category::bird:
      return rules.birds[index(type.bird)].body;
    case Category::tnt:
      return rules.tnt;
    case Category::egg:
      return rules.egg;
    case Category::block:
      return rules.blocks[index(type.shape)].body;
    default:
      throw std::invalid_argument(type.label() + " cannot move");
  }
}

}  // namespace

Collider Collider::from(const Polygon& outline) {
  // Box2D welds vertices that are closer than this, and asserts on the slivers that would leave.
  constexpr double kWeldU = 0.006;
  constexpr double kSmallestPieceU2 = 1e-4;
  Polygon welded = outline;
  const auto close = [](Point a, Point b) { return (a - b).length() < kWeldU; };
  welded.erase(std::unique(welded.begin(), welded.end(), close), welded.end());
  Collider collider{convex_pieces(welded, b2_maxPolygonVertices)};
  std::erase_if(collider.pieces, [](const Polygon& piece) { return signed_area(piece) < kSmallestPieceU2; });
  return collider;
}

BodyRules BodyRules::solid(const Polygon& outline, double mass, double life) {
  return {outline, {Collider::from(outline)}, mass, life};
}

BodyRules Rules::body_of(const ObjectType& type) const {
  BodyRules body = base_body(*this, type);
  if (!quirks.second_colliders) body.colliders.resize(1);
  const bool has_density = !body.missed_density || !quirks.round_things_miss_density;
  if (has_density) body.mass *= body.missed_density.value_or(1);
  if (type.category != Category::block) return body;

  const BlockRules& block = blocks[index(type.shape)];
  const MaterialRules& material = materials[index(type.material)];
  body.surface = material.surface;
  body.defence = material.defence;
  body.life = block.lives[index(type.material)] * (quirks.material_leaves_life ? 1 : material.life_factor);
  if (has_density) body.mass *= material.mass_factor;
  if (quirks.second_colliders) body.mass += block.second_collider_mass;
  return body;
}

const Polygon& Rules::outline_of(const ObjectType& type) const {
  return base_body(*this, type).outline;
}

double Rules::bird_gravity_u_per_s2(BirdKind bird) const {
  return world.gravity_u_per_s2 * birds[index(bird)].body.gravity_scale;
}

double Rules::bird_radius_u(BirdKind bird) const {
  const BodyRules& body = birds[index(bird)].body;
  return body.colliders.front().circle.value_or(Circle{{}, bounds_of(body.outline).height() / 2}).radius;
}

double Rules::bird_damage_per_speed(BirdKind bird, const ObjectType& victim) const {
  const BirdRules& attacker = birds[index(bird)];
  const double plain = damage_per_speed(attacker.body.mass);
  if (victim.category != Category::block) return plain;
  return plain * attacker.damage_factors[index(victim.material)] * (damage == DamageModel::momentum ? 2 : 1);
}

double Rules::damage_per_speed(double attacker_mass) const {
  return damage == DamageModel::momentum ? kDamagePerMomentum * attacker_mass : 1;
}

double Rules::blast_damage(const Blast& blast, double distance_u) const {
  return damage == DamageModel::momentum ? blast.damage * std::max(0.0, 1 - distance_u / blast.radius_u)
                                         : blast.damage / std::max(distance_u, kNearestBlastU);
}

double Rules::blast_impulse(const Blast& blast, double distance_u) const {
  return blast_damage(blast, distance_u) / blast.damage * blast.power /
         (damage == DamageModel::momentum ? 1 : 2);
}

double Rules::setting(const std::string& key) const {
  return (settings.contains(key) ? settings : catalogue().settings).at(key);
}

void Rules::set(std::string_view key, double value) {
  constexpr double kLargestSetting = 1000;
  std::vector<std::string> keys;
  for (const auto& entry : catalogue().settings) keys.push_back(entry.first);
  const std::string& known = keys[place_among(key, keys)];
  if (!(std::abs(value) <= kLargestSetting))
    throw std::invalid_argument(
        fmt::format("expected {0}=VALUE, with a value from -{1} to {1}", key, kLargestSetting));
  settings[known] = value;
}

void Perturbation::set(std::string_view name, double factor) {
  std::vector<std::string> names;
  for (const auto& entry : kFactors) names.emplace_back(entry.first);
  double& field = this->*kFactors[place_among(name, names)].second;
  if (!(factor >= 0.1 && factor <= 10))
    throw std::invalid_argument(fmt::format("expected {}=FACTOR, with a factor from 0.1 to 10", name));
  field = factor;
}

std::vector<std::pair<std::string, double>> Perturbation::named() const {
  std::vector<std::pair<std::string, double>> factors;
  for (const auto& [name, field] : kFactors) factors.emplace_back(name, this->*field);
  return factors;
}

Rules perturbed(Rules rules, const Perturbation& factors) {
  // A bounce of 1 would never die down.
  constexpr double kMostBounce = 0.9;
  const auto change = [&](Surface& surface) {
    surface = {surface.friction * factors.friction, std::min(kMostBounce, surface.bounce * factors.bounce)};
  };
  rules.world.gravity_u_per_s2 *= factors.gravity;
  rules.launch.speed_u_per_s *= factors.launch;
  for (BlockRules& block : rules.blocks) {
    for (double& life : block.lives) life *= factors.strength;
    block.body.mass *= factors.mass;
    block.second_collider_mass *= factors.mass;
  }
  for (MaterialRules& material : rules.materials) change(material.surface);
  for (BodyRules& pig : rules.pigs) change(pig.surface);
  for (BirdRules& bird : rules.birds) change(bird.body.surface);
  for (Surface* surface : {&rules.world.surface, &rules.tnt.surface, &rules.egg.surface}) change(*surface);
  return rules;
}

std::array<const Rules*, 3> all_rules() {
  return {&anu_rules(), &phyq_rules(), &original_rules()};
}

std::vector<std::string> rule_set_names() {
  return {"anu", "phyq", "original", "novphy"};
}

const Rules& rules_named(std::string_view name) {
  const std::size_t place = place_among(name, rule_set_names());
  return place < all_rules().size() ? *all_rules()[place] : novphy_rules();
}

}  // namespace skua::birds
