// The measurements of Lucas Ferreira's Science Birds. Holes in blocks are too small for a bird, so they are
// filled.

#include "physics/birds/rules.h"

namespace skua::birds {
namespace {

BlockRules block(const Polygon& outline, double area) {
  BodyRules body = BodyRules::solid(outline, area, 0);
  body.gravity_scale = 0.5;
  body.linear_drag = 1;
  return {body, {5, 5, 5}};
}

BlockRules box(double width, double height) {
  return block(rectangle(width, height), width * height);
}

BodyRules pig(double mass, double gravity_scale, double life, const Polygon& outline) {
  BodyRules rules = BodyRules::solid(outline, mass, life);
  rules.gravity_scale = gravity_scale;
  return rules;
}

BirdRules bird(double mass, double angular_drag, const Polygon& outline) {
  BodyRules rules = BodyRules::solid(outline, mass, 0);
  rules.gravity_scale = 0.48;
  rules.angular_drag = angular_drag;
  return {rules, {1, 1, 1}};
}

Rules make_original_rules() {
  Rules rules;
  rules.name = "original";
  rules.launch.reloads_at_first_contact = false;
  rules.points = {.pig = 50, .block = 25};
  rules.materials = {{{.surface = {4, 0}},
                      {.surface = {4, 0}, .life_factor = 2},
                      {.surface = {0.74, 0}, .life_factor = 0.5}}};
  rules.blocks = {
      box(0.22, 0.21),
      box(0.43, 0.22),
      box(0.85, 0.22),
      box(1.68, 0.22),
      box(2.06, 0.22),
      box(0.43, 0.43),
      box(0.85, 0.43),
      box(0.84, 0.84),
      block(polygon({-0.39, 0.41, -0.41, 0.39, -0.41, -0.4, -0.4, -0.41, 0.41, -0.41, 0.424, -0.392, -0.36,
                     0.41}),
            0.369),
      block(polygon({-0.04, 0.42, -0.42, -0.26, -0.42, -0.42, 0.42, -0.42, 0.42, -0.27, 0.04, 0.42}), 0.425),
      block(polygon({0.19,  0.375,  -0.17, 0.375,  -0.21, 0.345,  -0.35, 0.195,  -0.38, 0.145, -0.38, -0.075,
                     -0.35, -0.235, -0.18, -0.375, 0.16,  -0.375, 0.38,  -0.205, 0.38,  0.145, 0.33,  0.235}),
            0.492),
      block(polygon({-0.091, 0.204, -0.21, 0.059, -0.198, -0.076, -0.11, -0.21, 0.063, -0.207, 0.201, -0.09,
                     0.201, 0.099, 0.06, 0.204}),
            0.137)};
  rules.pigs = {
      pig(0.1, 0.5, 2,
          polygon({-0.165, 0.225, -0.235, 0.105, -0.235, -0.175, -0.165, -0.225, 0.215, -0.225, 0.235, -0.175,
                   0.235, 0.115, 0.115, 0.225})),
      pig(1, 1, 4, polygon({0.27,  0.19,  0.3,   0.26,  0.26,  0.37,  0.1,   0.35,  0.01,  0.38,
                            -0.13, 0.38,  -0.26, 0.22,  -0.39, 0.05,  -0.39, -0.21, -0.33, -0.33,
                            -0.2,  -0.38, 0.2,   -0.38, 0.3,   -0.35, 0.39,  -0.23, 0.39,  0.07})),
      pig(1, 1, 6, polygon({0.345,  0.245,  0.395,  0.305,  0.315,  0.455,  0.175,  0.435,  0.065,  0.375,
                            -0.025, 0.485,  -0.195, 0.485,  -0.495, 0.095,  -0.495, -0.295, -0.345, -0.445,
                            -0.245, -0.485, 0.245,  -0.485, 0.365,  -0.435, 0.495,  -0.265, 0.495,  0.065}))};
  rules.birds = {bird(0.5, 0,
                      polygon({0.06, 0.225, -0.09, 0.225, -0.23, 0.075, -0.23, -0.065, -0.14, -0.225, 0.16,
                               -0.225, 0.23, -0.155, 0.23, 0.035, 0.21, 0.085})),
                 bird(0.5, 0,
                      polygon({-0.06, 0.217, -0.225, 0.022, -0.225, -0.112, -0.12, -0.217, 0.15, -0.217,
                               0.225, -0.188, 0.225, 0.172, 0.135, 0.217})),
                 bird(0.5, 0, polygon({-0.11, 0.265,  -0.13, 0.245,  -0.12, 0.215,  -0.09,  0.215, -0.12,
                                       0.195, -0.12,  0.175, -0.28,  0.025, -0.28,  -0.245, -0.2,  -0.265,
                                       0.22,  -0.265, 0.28,  -0.235, 0.28,  -0.025, 0.03,   0.265})),
                 bird(1, 0.05, polygon({0.28,  0.11, 0.32,  0.16,  0.32,  0.2,   0.08,  0.24,  0.15,
                                        0.36,  0.09, 0.43,  0.01,  0.43,  -0.21, 0.2,   -0.29, 0.08,
                                        -0.32, 0.01, -0.32, -0.26, -0.21, -0.38, -0.12, -0.42, -0.07,
                                        -0.43, 0.14, -0.43, 0.29,  -0.35, 0.32,  -0.28, 0.32,  0.05})),
                 bird(1, 0.05, polygon({0.36,  0.15,  0.16,  0.3,   0.18,  0.44,  0.07,  0.47,  -0.06,
                                        0.47,  -0.14, 0.37,  -0.14, 0.32,  -0.23, 0.14,  -0.28, -0.02,
                                        -0.35, 0,     -0.4,  -0.04, -0.4,  -0.24, -0.28, -0.37, -0.12,
                                        -0.47, 0.25,  -0.47, 0.4,   -0.35, 0.4,   -0.01}))};
  rules.birds[index(BirdKind::blue)].damage_factors = {0.25, 0, 2};
  rules.tnt = BodyRules::solid(rectangle(0.66, 0.66), 1, 2);
  rules.egg =
      BodyRules::solid(polygon({0.105,  0.29,  -0.115, 0.29,  -0.205, 0.22,  -0.225, 0.15, -0.225, -0.25,
                                -0.165, -0.29, 0.135,  -0.29, 0.225,  -0.22, 0.225,  0.2,  0.215,  0.25}),
                       1, 0);
  rules.tnt_blast = rules.black_blast = rules.egg_blast = {.radius_u = 2, .power = 3, .damage = 3};
  return rules;
}

}  // namespace

const Rules& original_rules() {
  static const Rules rules = make_original_rules();
  return rules;
}

}  // namespace skua::birds
