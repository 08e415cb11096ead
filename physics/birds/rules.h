#pragma once

// A rule set of Science Birds, as data. Units are world units (u) and seconds.

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "physics/birds/formula.h"
#include "physics/birds/geometry.h"
#include "physics/birds/object_type.h"
#include "support/strong_id.h"

namespace skua::birds {

struct Surface {
  double friction = 0.4;
  double bounce = 0;
};

/// One collider. The game reports a hit for each pair of colliders, so a body with two can deal or take
/// damage twice.
struct Collider {
  std::vector<Polygon> pieces{};  ///< Convex.
  std::optional<Circle> circle = std::nullopt;

  static Collider from(const Polygon& outline);
};

struct BodyRules {
  Polygon outline;  ///< What a scene reports.
  std::vector<Collider> colliders;
  double mass = 0;  ///< 0 for a body that never moves.
  double life = 0;  ///< 0 for a body that takes no damage.
  Surface surface{};
  double gravity_scale = 1;
  double linear_drag = 0;
  double angular_drag = 0.05;
  double defence = 0;          ///< Taken off the damage of each hit.
  bool is_continuous = false;  ///< Swept along its path, so that it never passes through a thin body.
  /// If set, the game gives this density (times the material's) to a collider that is switched off, and the
  /// mass is the bare area.
  std::optional<double> missed_density = std::nullopt;
  /// If not 0, it dies once this many different birds have touched it.
  int birds_to_kill = 0;
  bool is_driven = false;  ///< It follows a path, whatever it meets.

  void kill_only_by_birds(int count) {
    birds_to_kill = count;
    life = 10'000;
  }
  static BodyRules solid(const Polygon& outline, double mass, double life);
};

struct BlockRules {
  BodyRules body;  ///< Before the material is applied.
  std::array<double, kMaterialNames.size()> lives{};
  double second_collider_mass = 0;  ///< The same for any material.
};

struct Blast {
  double radius_u = 0;
  double power = 0;
  double damage = 0;
};

struct MaterialRules {
  Surface surface;
  double mass_factor = 1;
  double life_factor = 1;
  double defence = 0;
};

struct BirdRules {
  BodyRules body;
  std::array<double, kMaterialNames.size()> damage_factors{};
};

struct WorldRules {
  double gravity_u_per_s2 = 9.81;
  double step_s = 0.02;
  int solver_iterations = 100;
  double ground_y = -3.5;
  double ground_thickness_u = 4.407;
  double ground_length_u = 17.49;
  double ground_seam_x = -0.005;
  double half_width_u = 8.75;  ///< For each unit of a level's width. Beyond it, objects die.
  double platform_size_u = 0.64;
  double grace_s = 0;  ///< Nothing takes damage for this long after loading.
  Surface surface{};   ///< Of the ground and the platforms.
};

/// Offsets are from the slingshot's position.
struct LaunchRules {
  Point pivot{-0.15, 0.8};
  double pull_u = 1;
  double speed_u_per_s = 10;
  Box post{{-0.19, -0.995}, {0.09, 0.105}};
  Box picture{{-0.48, -1.0}, {0.22, 1.03}};
  /// Otherwise the next bird waits until the last one is gone.
  bool reloads_at_first_contact = true;
};

struct PowerRules {
  double tap_distance_u = 2;  ///< A tap before the bird is this far from the pivot is lost.
  double yellow_impulse = 4;
  std::array<double, 3> blue_turns_deg{15, 5, -5};
  double white_impulse = 10;
  double egg_speed_u_per_s = 6;
  double black_fuse_s = 0.6;
};

struct Points {
  int pig = 0;
  int block = 0;
  int unused_bird = 0;
  // For a bird's hit that the victim survives.
  int per_damage_step = 0;
  double damage_step = 1;
};

enum class DamageModel : std::uint8_t {
  speed,     ///< A hit does its speed, and a blast falls off as 1/r.
  momentum,  ///< A hit does speed times the attacker's mass, less a defence, and a blast falls off linearly.
};

/// What looks like a slip in the game's code. Each is on by default, as in the game.
struct Quirks {
  /// The game copies a block's life before it applies the material's factor.
  bool material_leaves_life = true;
  /// Birds and hollow squares have two colliders, so they can deal or take damage twice.
  bool second_colliders = true;
  /// Phy-Q's round blocks and pigs weigh their bare area.
  bool round_things_miss_density = true;
  /// A second hit in the step that kills pays again.
  bool deaths_pay_again = true;
};

struct Rules {
  std::string name;
  WorldRules world;
  LaunchRules launch;
  PowerRules powers;
  Points points;
  DamageModel damage = DamageModel::speed;
  Quirks quirks;
  std::array<MaterialRules, kMaterialNames.size()> materials;
  std::array<BlockRules, kShapeNames.size()> blocks;
  std::array<BodyRules, kPigNames.size()> pigs;
  std::array<BirdRules, kBirdNames.size()> birds;
  BodyRules tnt;
  BodyRules egg;
  Blast tnt_blast;
  Blast black_blast;
  Blast egg_blast;
  /// Numbers of the kinds in the catalogue, where they differ from the usual.
  std::map<std::string, double> settings;
  VectorFormula force{};  ///< An acceleration on birds.

  double setting(const std::string& key) const;
  /// Throws std::invalid_argument for a name that the catalogue lacks, or a value that is too large.
  void set(std::string_view key, double value);

  /// For anything that can move, with the material and the quirks applied.
  BodyRules body_of(const ObjectType& type) const;
  const Polygon& outline_of(const ObjectType& type) const;
  double bird_gravity_u_per_s2(BirdKind bird) const;
  double bird_radius_u(BirdKind bird) const;

  /// What a bird does to a block, a pig or TNT for each unit of speed, before the victim's defence.
  double bird_damage_per_speed(BirdKind bird, const ObjectType& victim) const;
  /// The same for a hit by anything else.
  double damage_per_speed(double attacker_mass) const;
  double blast_damage(const Blast& blast, double distance_u) const;
  double blast_impulse(const Blast& blast, double distance_u) const;
};

/// How a game differs from its rule set. The numbers are factors.
struct Perturbation {
  double gravity = 1;
  double launch = 1;    ///< Of the speed.
  double strength = 1;  ///< Of the life of blocks.
  double friction = 1;
  double bounce = 1;
  double mass = 1;  ///< Of blocks.
  /// For one material or one bird, by names such as `wood.friction` and `red.mass`.
  std::map<std::string, double> particular{};
  VectorFormula force{};
  bool operator==(const Perturbation&) const = default;

  /// Throws std::invalid_argument for another name, or a factor that is not from 0.1 to 10.
  void set(std::string_view name, double factor);
  /// The part is `ax` or `ay`. Formulas for the same part add up. Throws std::invalid_argument.
  void add_force(std::string_view part, std::string_view formula);
  /// Each of the six general factors with its name.
  std::vector<std::pair<std::string, double>> named() const;
};

Rules perturbed(Rules rules, const Perturbation& factors);

/// Lucas Ferreira's Science Birds.
const Rules& original_rules();
/// ANU's Science Birds 0.3.8, which the generated levels and the Hydra paper use.
const Rules& anu_rules();
/// ANU's Phy-Q benchmark.
const Rules& phyq_rules();

/// In the style of NovPhy.
const Rules& novphy_rules();

/// The sets that differ in their shapes, the most usual first.
std::array<const Rules*, 3> all_rules();
std::vector<std::string> rule_set_names();
/// Throws std::invalid_argument for another name.
const Rules& rules_named(std::string_view name);

}  // namespace skua::birds
