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

constexpr auto kMaterialTraits = std::to_array<std::string_view>({"strength", "friction", "bounce", "mass"});
constexpr auto kBirdTraits =
    std::to_array<std::string_view>({"gravity", "damage", "friction", "bounce", "mass"});

/// Throws std::invalid_argument unless the name is a material or a colour, a dot, and one of its traits.
void check_particular(std::string_view name) {
  std::vector<std::string> owners(kMaterialNames.begin(), kMaterialNames.end());
  for (const BirdKind bird : IdRange<BirdKind>(kBirdNames.size())) owners.emplace_back(colour_of(bird));
  const std::size_t dot = name.find('.');
  const bool is_material = place_among(name.substr(0, dot), owners) < kMaterialNames.size();
  place_among(name.substr(dot + 1),
              is_material ? std::vector<std::string>(kMaterialTraits.begin(), kMaterialTraits.end())
                          : std::vector<std::string>(kBirdTraits.begin(), kBirdTraits.end()));
}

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
  const bool is_particular = name.find('.') != std::string_view::npos;
  if (is_particular) check_particular(name);
  std::vector<std::string> names;
  for (const auto& entry : kFactors) names.emplace_back(entry.first);
  const auto field = is_particular ? nullptr : kFactors[place_among(name, names)].second;
  if (!(factor >= 0.1 && factor <= 10))
    throw std::invalid_argument(fmt::format("expected {}=FACTOR, with a factor from 0.1 to 10", name));
  (is_particular ? particular[std::string(name)] : this->*field) = factor;
}

void Perturbation::add_force(std::string_view part, std::string_view formula) {
  const bool is_level = place_among(lower_case(trim(part)), std::vector<std::string>{"ax", "ay"}) == 0;
  Formula& sum = is_level ? force.x : force.y;
  const Formula added(formula, Formula::Reads::motion);
  sum = sum.is_given() ? Formula(fmt::format("({}) + ({})", sum.text(), added.text()), Formula::Reads::motion)
                       : added;
}

std::vector<std::pair<std::string, double>> Perturbation::named() const {
  std::vector<std::pair<std::string, double>> factors;
  for (const auto& [name, field] : kFactors) factors.emplace_back(name, this->*field);
  return factors;
}

Rules perturbed(Rules rules, const Perturbation& factors) {
  // A bounce of 1 would never die down.
  constexpr double kMostBounce = 0.9;
  const auto own = [&](std::string_view owner, std::string_view trait) {
    const auto found = factors.particular.find(fmt::format("{}.{}", owner, trait));
    return found == factors.particular.end() ? 1 : found->second;
  };
  const auto change = [&](Surface& surface, std::string_view owner = "") {
    surface = {surface.friction * factors.friction * own(owner, "friction"),
               std::min(kMostBounce, surface.bounce * factors.bounce * own(owner, "bounce"))};
  };
  rules.world.gravity_u_per_s2 *= factors.gravity;
  rules.launch.speed_u_per_s *= factors.launch;
  if (factors.force.is_given()) rules.force = factors.force;
  for (BlockRules& block : rules.blocks) {
    block.body.mass *= factors.mass;
    block.second_collider_mass *= factors.mass;
  }
  for (std::size_t i = 0; i < kMaterialNames.size(); ++i) {
    const double strength = factors.strength * own(kMaterialNames[i], "strength");
    for (BlockRules& block : rules.blocks) block.lives[i] *= strength;
    change(rules.materials[i].surface, kMaterialNames[i]);
    rules.materials[i].mass_factor *= own(kMaterialNames[i], "mass");
  }
  for (const BirdKind kind : IdRange<BirdKind>(kBirdNames.size())) {
    BirdRules& bird = rules.birds[index(kind)];
    change(bird.body.surface, colour_of(kind));
    bird.body.mass *= own(colour_of(kind), "mass");
    bird.body.gravity_scale *= own(colour_of(kind), "gravity");
    for (double& damage : bird.damage_factors) damage *= own(colour_of(kind), "damage");
  }
  for (BodyRules& pig : rules.pigs) change(pig.surface);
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
