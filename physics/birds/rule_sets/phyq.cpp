// The measurements of the template designer in ANU's Phy-Q benchmark.

#include "physics/birds/rules.h"

namespace skua::birds {
namespace {

using ByMaterial = std::array<double, kMaterialNames.size()>;

BodyRules light(const Polygon& outline, double mass) {
  BodyRules body = BodyRules::solid(outline, mass, 0);
  body.gravity_scale = 0.48;
  body.angular_drag = 2;
  return body;
}

BlockRules light_block(const Polygon& outline, double area, ByMaterial lives) {
  return {light(outline, area), lives};
}

BlockRules light_box(double width, double height, ByMaterial lives) {
  return light_block(rectangle(width, height), width * height, lives);
}

BlockRules round_block(const Polygon& outline, double area, ByMaterial lives) {
  BlockRules rules = light_block(outline, area, lives);
  rules.body.missed_density = 1;
  return rules;
}

BlockRules square_with_hole() {
  BlockRules rules = light_box(0.7636, 0.7636, {120, 160, 70});
  rules.body.colliders.push_back(
      Collider::from(polygon({-0.386, 0.386, -0.388, -0.383, 0.384, -0.384, 0.384, -0.387, 0.388, -0.381,
                              0.386, -0.376, 0.384, -0.135, 0.384, 0.382})));
  rules.second_collider_mass = 0.405;
  return rules;
}

BodyRules armoured_pig(double area, double life, const Polygon& outline) {
  BodyRules body = light(outline, area);
  body.life = life;
  body.defence = 1;
  body.surface = {0.7, 0.05};
  body.is_continuous = true;
  body.missed_density = 2;
  return body;
}

BirdRules round_bird(Circle circle, double mass, Surface surface, ByMaterial damage_factors) {
  BodyRules body = light(circle.outline(), mass);
  body.colliders = {Collider{.circle = circle}};
  body.surface = surface;
  body.is_continuous = true;
  return {body, damage_factors};
}

Rules make_phyq_rules() {
  Rules rules;
  rules.name = "phyq";
  rules.world.grace_s = 2;
  rules.damage = DamageModel::momentum;
  rules.points = {.pig = 5000, .block = 500, .unused_bird = 10'000, .per_damage_step = 10, .damage_step = 1};
  rules.materials = {{{{4, 0}, 1.5, 1, 2.5}, {{4, 0.1}, 4, 1, 15}, {{0.7, 0.2}, 0.75, 1, 2}}};
  rules.blocks = {
      light_box(0.184, 0.184, {20, 30, 13}),
      light_box(0.3772, 0.184, {40, 60, 26}),
      light_box(0.7636, 0.184, {50, 80, 33}),
      light_box(1.5456, 0.184, {70, 120, 47}),
      light_box(1.886, 0.184, {100, 140, 65}),
      light_box(0.3772, 0.3772, {60, 100, 40}),
      light_box(0.7636, 0.3772, {80, 140, 53}),
      square_with_hole(),
      light_block(polygon({-0.375, -0.375, -0.375, 0.375, 0.375, -0.375}), 0.281, {80, 140, 53}),
      light_block(polygon({-0.015, 0.384, -0.346, -0.298, -0.386, -0.382, 0.4, -0.384, 0.393, -0.369, -0.001,
                           0.395, -0.003, 0.397}),
                  0.27, {70, 140, 48}),
      round_block(polygon({0.271,  0.247,  0.169,  0.328,  0.094,  0.357,  -0.084, 0.359,  -0.171, 0.324,
                           -0.207, 0.3,    -0.266, 0.249,  -0.329, 0.164,  -0.352, 0.096,  -0.361, -0.033,
                           -0.36,  -0.049, -0.352, -0.093, -0.348, -0.109, -0.328, -0.155, -0.313, -0.183,
                           -0.302, -0.193, -0.281, -0.227, -0.18,  -0.375, 0.16,   -0.375, 0.332,  -0.158,
                           0.359,  -0.071, 0.366,  0.043,  0.355,  0.097,  0.309,  0.199}),
                  0.428, {200, 600, 125}),
      round_block(polygon({-0.05,  0.191,  -0.11,  0.17,   -0.157, 0.122, -0.174, 0.09,  -0.196, 0.028,
                           -0.195, -0.045, -0.157, -0.133, -0.11,  -0.21, 0.1,    -0.21, 0.194,  -0.08,
                           0.2,    -0.028, 0.191,  0.029,  0.167,  0.102, 0.136,  0.139, 0.061,  0.196}),
                  0.13, {150, 300, 100})};
  rules.pigs = {
      armoured_pig(0.151, 1, polygon({0.014,  0.227,  -0.003, 0.212,  -0.013, 0.17,   -0.093, 0.154,  -0.112,
                                      0.198,  -0.146, 0.197,  -0.166, 0.19,   -0.179, 0.156,  -0.153, 0.119,
                                      -0.174, 0.095,  -0.197, 0.07,   -0.217, 0.036,  -0.228, 0.006,  -0.234,
                                      -0.049, -0.227, -0.102, -0.196, -0.154, -0.16,  -0.182, -0.079, -0.22,
                                      0.082,  -0.223, 0.146,  -0.183, 0.209,  -0.129, 0.226,  -0.074, 0.23,
                                      -0.047, 0.225,  -0.015, 0.208,  0.025,  0.175,  0.089,  0.109,  0.141,
                                      0.048,  0.158,  0.064,  0.177,  0.07,   0.199,  0.053,  0.226})),
      armoured_pig(0.431, 15,
                   polygon({0.315,  0.109,  0.258,  0.16,   0.24,   0.195,  0.273,  0.251,  0.249,  0.304,
                            0.192,  0.326,  0.144,  0.297,  0.115,  0.243,  0.077,  0.257,  -0.003, 0.268,
                            -0.003, 0.3,    -0.003, 0.32,   -0.024, 0.356,  -0.041, 0.371,  -0.101, 0.376,
                            -0.138, 0.362,  -0.144, 0.321,  -0.142, 0.295,  -0.13,  0.265,  -0.251, 0.177,
                            -0.311, 0.122,  -0.365, 0.036,  -0.392, -0.078, -0.38,  -0.177, -0.337, -0.241,
                            -0.275, -0.305, -0.191, -0.378, 0.2,    -0.38,  0.252,  -0.339, 0.27,   -0.325,
                            0.294,  -0.304, 0.367,  -0.22,  0.387,  -0.132, 0.387,  -0.033, 0.357,  0.045})),
      armoured_pig(
          0.702, 80,
          polygon({0.331,  0.238,  0.305,  0.258,  0.35,   0.319,  0.342,  0.37,   0.314,  0.404,  0.249,
                   0.417,  0.216,  0.407,  0.177,  0.366,  0.159,  0.322,  0.104,  0.335,  0.053,  0.351,
                   -0.009, 0.356,  -0.007, 0.397,  -0.035, 0.468,  -0.072, 0.481,  -0.116, 0.484,  -0.163,
                   0.463,  -0.184, 0.424,  -0.18,  0.381,  -0.154, 0.335,  -0.216, 0.323,  -0.278, 0.278,
                   -0.403, 0.155,  -0.44,  0.094,  -0.447, 0.074,  -0.45,  0.074,  -0.479, -0.007, -0.492,
                   -0.057, -0.493, -0.155, -0.455, -0.265, -0.432, -0.306, -0.325, -0.413, -0.243, -0.479,
                   0.233,  -0.477, 0.228,  -0.473, 0.285,  -0.434, 0.358,  -0.397, 0.406,  -0.347, 0.479,
                   -0.244, 0.499,  -0.146, 0.494,  -0.059, 0.467,  0.051}))};
  rules.birds = {round_bird({{0.05, -0.03}, 0.17}, 0.545, {0.3, 0.43}, {1, 1, 1}),
                 round_bird({{0.03, -0.015}, 0.18}, 0.458, {0.3, 0.25}, {1, 1, 4}),
                 round_bird({{0.03, -0.06}, 0.16}, 0.483, {0.4, 0.16}, {2.4, 1, 1.2}),
                 round_bird({{0.03, -0.15}, 0.2}, 0.754, {0.3, 0.03}, {1, 2.5, 1}),
                 round_bird({{0.09, -0.16}, 0.26}, 0.849, {0.3, 0.23}, {0.8, 1, 0.8})};
  rules.tnt = BodyRules::solid(rectangle(0.64, 0.64), 0.41, 3);
  rules.egg = original_rules().egg;
  rules.egg.mass = 0.25;
  rules.tnt_blast = {.radius_u = 2.5, .power = 4, .damage = 100};
  rules.black_blast = {.radius_u = 3, .power = 4, .damage = 20};
  rules.egg_blast = {.radius_u = 2, .power = 2, .damage = 200};
  return rules;
}

}  // namespace

const Rules& phyq_rules() {
  static const Rules rules = make_phyq_rules();
  return rules;
}

}  // namespace skua::birds
