// The measurements of ANU's Science Birds 0.3.8, where they differ from the original's.

#include "physics/birds/rules.h"

namespace skua::birds {
namespace {

void reshape(BodyRules& body, const Polygon& outline) {
  body.outline = outline;
  body.colliders = {Collider::from(outline)};
}

void set_blocks(Rules& rules) {
  constexpr std::array<double, kShapeNames.size()> kMasses = {0.75, 0.75, 1, 2,   2.5, 1,
                                                              2,    3,    2, 1.5, 3,   2.25};
  constexpr std::array<double, kShapeNames.size()> kLives = {2.5, 2.5, 5, 10, 12, 5, 10, 15, 10, 7.5, 25, 11};
  for (std::size_t i = 0; i < rules.blocks.size(); ++i) {
    rules.blocks[i].body.mass = kMasses[i];
    rules.blocks[i].lives.fill(kLives[i]);
  }
  reshape(rules.blocks[index(BlockShape::circle)].body,
          polygon({0.19,  0.375,  -0.17,  0.375,  -0.21,  0.345, -0.35,  0.195, -0.38,
                   0.145, -0.38,  -0.075, -0.35,  -0.235, -0.18, -0.375, 0.16,  -0.375,
                   0.332, -0.192, 0.333,  -0.205, 0.38,   0.145, 0.33,   0.235}));
  rules.blocks[index(BlockShape::square_hole)].body.colliders.push_back(Collider::from(
      polygon({-0.42, 0.42, -0.42, -0.42, 0.38, -0.42, 0.39, -0.41, 0.42, -0.37, 0.42, 0.42})));
  rules.materials = {{{{5.333, 0}, 0.375, 0.75}, {{5.333, 0.1}, 1, 1.25}, {{0.933, 0.2}, 0.188, 0.4}}};
}

void set_pigs(Rules& rules) {
  constexpr std::array kMasses = {1.0, 0.296, 0.468};
  constexpr std::array kLives = {1.0, 2.5, 5.0};
  for (std::size_t i = 0; i < rules.pigs.size(); ++i) {
    rules.pigs[i].mass = kMasses[i];
    rules.pigs[i].life = kLives[i];
    rules.pigs[i].surface.bounce = 0.034;
  }
  reshape(rules.pigs[index(PigSize::small)],
          polygon({-0.044, 0.17, -0.201, 0.06, -0.23, -0.083, -0.124, -0.205, 0.114, -0.208, 0.227, -0.055,
                   0.168, 0.078, 0.097, 0.143}));
}

BodyRules two_collider_bird(Circle circle, double mass, double bounce, const Polygon& outline) {
  BodyRules rules = BodyRules::solid(outline, mass, 0);
  rules.colliders.insert(rules.colliders.begin(), Collider{.circle = circle});
  rules.surface.bounce = bounce;
  rules.gravity_scale = 0.48;
  rules.angular_drag = 1;
  return rules;
}

Rules make_anu_rules() {
  Rules rules = original_rules();
  rules.name = "anu";
  rules.launch.reloads_at_first_contact = true;
  rules.points = {
      .pig = 5000, .block = 500, .unused_bird = 10'000, .per_damage_step = 10, .damage_step = 0.1};
  set_blocks(rules);
  set_pigs(rules);
  rules.birds = {
      BirdRules{two_collider_bird({{0, 0}, 0.225}, 1, 0.3,
                                  polygon({0.052,  0.196,  0.035, 0.214,  -0.072, 0.182,  -0.143, 0.015,
                                           -0.198, 0.061,  -0.17, -0.072, -0.101, -0.186, 0.135,  -0.182,
                                           0.184,  -0.119, 0.23,  0.035,  0.174,  0.067})),
                {0.5, 0.3, 1.5}},
      BirdRules{two_collider_bird({{0, 0}, 0.225}, 0.3737, 0.174,
                                  polygon({-0.06,  0.217,  -0.06,  0.156,  -0.153, -0.009, -0.225, 0.022,
                                           -0.207, -0.098, -0.099, -0.161, -0.066, -0.187, 0.125,  -0.186,
                                           0.186,  -0.134, 0.2,    -0.008, 0.11,   0.179})),
                {0.5, 0.1, 2}},
      BirdRules{two_collider_bird(
                    {{0, -0.019}, 0.299}, 0.886, 0.16,
                    polygon({-0.11,  0.265,  -0.13,  0.245,  -0.12, 0.215,  -0.09, 0.215,  -0.12,  0.195,
                             -0.12,  0.175,  -0.065, 0.114,  -0.15, -0.011, -0.28, 0.025,  -0.215, -0.159,
                             -0.233, -0.211, -0.183, -0.235, 0.22,  -0.265, 0.254, -0.226, 0.246,  -0.1,
                             0.28,   -0.025, 0.196,  -0.031, 0.055, 0.159,  0.03,  0.265})),
                {2, 0.5, 0.4}},
      BirdRules{
          two_collider_bird({{0, 0}, 0.43}, 1.384, 0.021,
                            polygon({0.28,  0.11,   0.32,  0.16,   0.32,   0.2,   0.08,  0.24,  0.15,  0.36,
                                     0.09,  0.43,   0.01,  0.43,   -0.006, 0.232, -0.21, 0.2,   -0.29, 0.08,
                                     -0.32, 0.01,   -0.32, -0.26,  -0.21,  -0.38, -0.12, -0.42, -0.07, -0.43,
                                     0.111, -0.412, 0.243, -0.338, 0.32,   -0.28, 0.32,  0.05})),
          {1, 0.2, 1}},
      BirdRules{two_collider_bird({{0, 0}, 0.47}, 1.1, 0.16,
                                  polygon({0.36,  0.15,  0.16,   0.3,   0.18,  0.44,  0.07,  0.47,  -0.06,
                                           0.47,  -0.14, 0.37,   -0.14, 0.32,  -0.23, 0.14,  -0.28, -0.02,
                                           -0.35, 0,     -0.4,   -0.04, -0.4,  -0.24, -0.28, -0.37, -0.12,
                                           -0.47, 0.223, -0.396, 0.346, -0.33, 0.4,   -0.01})),
                {0.5, 0.5, 0.5}}};
  rules.tnt.life = 3;
  rules.tnt_blast = rules.black_blast = {.radius_u = 3, .power = 4, .damage = 6};
  rules.egg_blast = {.radius_u = 2, .power = 3, .damage = 6};
  return rules;
}

}  // namespace

const Rules& anu_rules() {
  static const Rules rules = make_anu_rules();
  return rules;
}

}  // namespace skua::birds
