// The measurements of ANU's Science Birds 0.3.8. Holes in blocks are too small for a bird, so they are
// filled.

#include "physics/birds/rules.h"

namespace skua::birds {
namespace {

BodyRules body(const Polygon& outline, double mass, double life) {
  return {outline, {Collider::from(outline)}, mass, life};
}

// The material does not change a block's life: the game copies the life before it applies the factor.
BodyRules block(const Polygon& outline, double mass, double life) {
  BodyRules rules = body(outline, mass, life);
  rules.gravity_scale = 0.5;
  rules.linear_drag = 1;
  return rules;
}

BodyRules square_with_hole() {
  BodyRules rules = block(rectangle(0.84, 0.84), 3, 15);
  rules.colliders.push_back(Collider::from(
      {{-0.42, 0.42}, {-0.42, -0.42}, {0.38, -0.42}, {0.39, -0.41}, {0.42, -0.37}, {0.42, 0.42}}));
  return rules;
}

BodyRules pig(double mass, double gravity_scale, double life, const Polygon& outline) {
  BodyRules rules = body(outline, mass, life);
  rules.surface.bounce = 0.034;
  rules.gravity_scale = gravity_scale;
  return rules;
}

BodyRules bird(Circle circle, double mass, double bounce, const Polygon& outline) {
  BodyRules rules = body(outline, mass, 0);
  rules.colliders.insert(rules.colliders.begin(), Collider{.circle = circle});
  rules.surface.bounce = bounce;
  rules.gravity_scale = 0.48;
  rules.angular_drag = 1;
  return rules;
}

Rules make_rules() {
  Rules rules;
  rules.name = "anu";
  rules.points = {.pig = 5000, .block = 500, .unused_bird = 10'000, .per_tenth_of_damage = 10};
  rules.materials = {{{{5.333, 0}, 0.375}, {{5.333, 0.1}, 1}, {{0.933, 0.2}, 0.188}}};
  rules.blocks = {
      block(rectangle(0.22, 0.21), 0.75, 2.5),
      block(rectangle(0.43, 0.22), 0.75, 2.5),
      block(rectangle(0.85, 0.22), 1, 5),
      block(rectangle(1.68, 0.22), 2, 10),
      block(rectangle(2.06, 0.22), 2.5, 12),
      block(rectangle(0.43, 0.43), 1, 5),
      block(rectangle(0.85, 0.43), 2, 10),
      square_with_hole(),
      block({{-0.39, 0.41},
             {-0.41, 0.39},
             {-0.41, -0.4},
             {-0.4, -0.41},
             {0.41, -0.41},
             {0.424, -0.392},
             {-0.36, 0.41}},
            2, 10),
      block({{-0.04, 0.42}, {-0.42, -0.26}, {-0.42, -0.42}, {0.42, -0.42}, {0.42, -0.27}, {0.04, 0.42}}, 1.5,
            7.5),
      block({{0.19, 0.375},
             {-0.17, 0.375},
             {-0.21, 0.345},
             {-0.35, 0.195},
             {-0.38, 0.145},
             {-0.38, -0.075},
             {-0.35, -0.235},
             {-0.18, -0.375},
             {0.16, -0.375},
             {0.332, -0.192},
             {0.333, -0.205},
             {0.38, 0.145},
             {0.33, 0.235}},
            3, 25),
      block({{-0.091, 0.204},
             {-0.21, 0.059},
             {-0.198, -0.076},
             {-0.11, -0.21},
             {0.063, -0.207},
             {0.201, -0.09},
             {0.201, 0.099},
             {0.06, 0.204}},
            2.25, 11),
  };
  rules.pigs = {
      pig(1, 0.5, 1,
          {{-0.044, 0.17},
           {-0.201, 0.06},
           {-0.23, -0.083},
           {-0.124, -0.205},
           {0.114, -0.208},
           {0.227, -0.055},
           {0.168, 0.078},
           {0.097, 0.143}}),
      pig(0.296, 1, 2.5,
          {{0.27, 0.19},
           {0.3, 0.26},
           {0.26, 0.37},
           {0.1, 0.35},
           {0.01, 0.38},
           {-0.13, 0.38},
           {-0.26, 0.22},
           {-0.39, 0.05},
           {-0.39, -0.21},
           {-0.33, -0.33},
           {-0.2, -0.38},
           {0.2, -0.38},
           {0.3, -0.35},
           {0.39, -0.23},
           {0.39, 0.07}}),
      pig(0.468, 1, 5,
          {{0.345, 0.245},
           {0.395, 0.305},
           {0.315, 0.455},
           {0.175, 0.435},
           {0.065, 0.375},
           {-0.025, 0.485},
           {-0.195, 0.485},
           {-0.495, 0.095},
           {-0.495, -0.295},
           {-0.345, -0.445},
           {-0.245, -0.485},
           {0.245, -0.485},
           {0.365, -0.435},
           {0.495, -0.265},
           {0.495, 0.065}}),
  };
  rules.birds = {
      BirdRules{bird({{0, 0}, 0.225}, 1, 0.3,
                     {{0.052, 0.196},
                      {0.035, 0.214},
                      {-0.072, 0.182},
                      {-0.143, 0.015},
                      {-0.198, 0.061},
                      {-0.17, -0.072},
                      {-0.101, -0.186},
                      {0.135, -0.182},
                      {0.184, -0.119},
                      {0.23, 0.035},
                      {0.174, 0.067}}),
                {0.5, 0.3, 1.5}},
      BirdRules{bird({{0, 0}, 0.225}, 0.3737, 0.174,
                     {{-0.06, 0.217},
                      {-0.06, 0.156},
                      {-0.153, -0.009},
                      {-0.225, 0.022},
                      {-0.207, -0.098},
                      {-0.099, -0.161},
                      {-0.066, -0.187},
                      {0.125, -0.186},
                      {0.186, -0.134},
                      {0.2, -0.008},
                      {0.11, 0.179}}),
                {0.5, 0.1, 2}},
      BirdRules{bird({{0, -0.019}, 0.299}, 0.886, 0.16,
                     {{-0.11, 0.265},
                      {-0.13, 0.245},
                      {-0.12, 0.215},
                      {-0.09, 0.215},
                      {-0.12, 0.195},
                      {-0.12, 0.175},
                      {-0.065, 0.114},
                      {-0.15, -0.011},
                      {-0.28, 0.025},
                      {-0.215, -0.159},
                      {-0.233, -0.211},
                      {-0.183, -0.235},
                      {0.22, -0.265},
                      {0.254, -0.226},
                      {0.246, -0.1},
                      {0.28, -0.025},
                      {0.196, -0.031},
                      {0.055, 0.159},
                      {0.03, 0.265}}),
                {2, 0.5, 0.4}},
      BirdRules{bird({{0, 0}, 0.43}, 1.384, 0.021,
                     {{0.28, 0.11},
                      {0.32, 0.16},
                      {0.32, 0.2},
                      {0.08, 0.24},
                      {0.15, 0.36},
                      {0.09, 0.43},
                      {0.01, 0.43},
                      {-0.006, 0.232},
                      {-0.21, 0.2},
                      {-0.29, 0.08},
                      {-0.32, 0.01},
                      {-0.32, -0.26},
                      {-0.21, -0.38},
                      {-0.12, -0.42},
                      {-0.07, -0.43},
                      {0.111, -0.412},
                      {0.243, -0.338},
                      {0.32, -0.28},
                      {0.32, 0.05}}),
                {1, 0.2, 1}},
      BirdRules{bird({{0, 0}, 0.47}, 1.1, 0.16,
                     {{0.36, 0.15},
                      {0.16, 0.3},
                      {0.18, 0.44},
                      {0.07, 0.47},
                      {-0.06, 0.47},
                      {-0.14, 0.37},
                      {-0.14, 0.32},
                      {-0.23, 0.14},
                      {-0.28, -0.02},
                      {-0.35, 0},
                      {-0.4, -0.04},
                      {-0.4, -0.24},
                      {-0.28, -0.37},
                      {-0.12, -0.47},
                      {0.223, -0.396},
                      {0.346, -0.33},
                      {0.4, -0.01}}),
                {0.5, 0.5, 0.5}},
  };
  rules.tnt = body(rectangle(0.66, 0.66), 1, 3);
  rules.egg = body({{0.105, 0.29},
                    {-0.115, 0.29},
                    {-0.205, 0.22},
                    {-0.225, 0.15},
                    {-0.225, -0.25},
                    {-0.165, -0.29},
                    {0.135, -0.29},
                    {0.225, -0.22},
                    {0.225, 0.2},
                    {0.215, 0.25}},
                   1, 0);
  rules.tnt_blast = rules.black_blast = {.radius_u = 3, .power = 4, .damage = 6};
  rules.egg_blast = {.radius_u = 2, .power = 3, .damage = 6};
  return rules;
}

}  // namespace

const Rules& anu_rules() {
  static const Rules rules = make_rules();
  return rules;
}

}  // namespace skua::birds
