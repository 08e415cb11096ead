#pragma once

// A rule set of Science Birds, as data. Units are world units (u) and seconds.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "physics/birds/geometry.h"
#include "physics/birds/object_type.h"

namespace skua::birds {

struct Surface {
  double friction = 0.4;
  double bounce = 0;
};

struct Circle {
  Point centre;
  double radius = 0;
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
};

/// At distance r, within the radius, the damage is `damage / r` and the impulse is `power / (2 r)`.
struct Blast {
  double radius_u = 0;
  double power = 0;
  double damage = 0;
};

struct MaterialRules {
  Surface surface;
  double mass_factor = 1;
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
};

/// Offsets are from the slingshot's position.
struct LaunchRules {
  Point pivot{-0.15, 0.8};
  double pull_u = 1;
  double speed_u_per_s = 10;
  Box post{{-0.19, -0.995}, {0.09, 0.105}};
  Box picture{{-0.48, -1.0}, {0.22, 1.03}};
};

struct PowerRules {
  double tap_distance_u = 2;  ///< A tap before the bird is this far from the pivot is lost.
  double yellow_impulse = 4;
  std::array<double, 3> blue_turns_deg{15, 5, -5};
  double white_impulse = 10;
  double egg_impulse = 6;
  double black_fuse_s = 0.6;
};

struct Points {
  int pig = 0;
  int block = 0;
  int unused_bird = 0;
  int per_tenth_of_damage = 0;  ///< For a bird's hit that the victim survives.
};

struct Rules {
  std::string name;
  WorldRules world;
  LaunchRules launch;
  PowerRules powers;
  Points points;
  std::array<MaterialRules, kMaterialNames.size()> materials;
  std::array<BodyRules, kShapeNames.size()> blocks;  ///< Before the material is applied.
  std::array<BodyRules, kPigNames.size()> pigs;
  std::array<BirdRules, kBirdNames.size()> birds;
  BodyRules tnt;
  BodyRules egg;
  Blast tnt_blast;
  Blast black_blast;
  Blast egg_blast;

  /// For anything that can move.
  BodyRules body_of(const ObjectType& type) const;
  double bird_gravity_u_per_s2(BirdKind bird) const;
};

/// ANU's Science Birds 0.3.8, which the generated levels and the Hydra paper use.
const Rules& anu_rules();

}  // namespace skua::birds
