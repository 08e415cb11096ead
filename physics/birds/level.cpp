#include "physics/birds/level.h"

#include <algorithm>

namespace skua::birds {
namespace {

constexpr double kSnugGapU = 0.008;
/// Box2D keeps resting bodies this far apart, and a level may or may not allow for that.
constexpr double kRestingGapU = 0.015;
constexpr double kRestingErrorU = 0.003;
constexpr std::size_t kMostObjectsCompared = 300;

/// How well a level's objects fit together at the sizes of one rule set.
struct Evidence {
  /// The blocks that sit snugly on another object. The ground does not count, since Phy-Q scatters blocks on
  /// it by ANU's sizes.
  int snug = 0;
  /// About the number of objects that lie as Box2D leaves them, as in a level that was saved from a running
  /// game.
  double resting = 0;
};

Evidence evidence_for(const Level& level, const Rules& rules) {
  const double ground_y = rules.world.ground_y;
  std::vector<Polygon> hulls{Box{{-1e4, ground_y - 1}, {1e4, ground_y}}.corners()};
  for (const Placement& object : level.objects) {
    if (hulls.size() <= kMostObjectsCompared)
      hulls.push_back(convex_hull(placed(object.outline(rules), object.pose())));
  }
  Evidence evidence;
  for (std::size_t i = 1; i < hulls.size(); ++i) {
    const ObjectType& type = level.objects[i - 1].type;
    // These stand equally high under both sets.
    const bool is_telling =
        type.category == Category::pig ? type.pig != PigSize::medium : type.shape < BlockShape::circle;
    bool is_snug = false;
    double rest = 0;
    const Box reach = bounds_of(hulls[i]).grown(0.1);
    for (std::size_t below = 0; below < hulls.size() && type.can_move(); ++below) {
      if (!reach.overlaps(bounds_of(hulls[below]))) continue;
      const auto [gap_u, normal] = separation(hulls[below], hulls[i]);
      if (normal.y < 0.5) continue;
      is_snug |= below > 0 && normal.y > 0.9 && gap_u > -kSnugGapU && gap_u < kRestingGapU + kSnugGapU / 4;
      if (is_telling &&
          (below > 0 || type.category == Category::pig || level.objects[i - 1].rotation_deg != 0))
        rest = std::max(rest, 1 / (1 + std::pow((gap_u - kRestingGapU) / kRestingErrorU, 2)));
    }
    evidence.snug += is_snug && type.category == Category::block ? 1 : 0;
    evidence.resting += rest;
  }
  return evidence;
}

}  // namespace

Polygon Placement::outline(const Rules& rules) const {
  if (type.can_move()) return rules.outline_of(type);
  if (!kind) return rectangle(rules.world.platform_size_u * scale.x, rules.world.platform_size_u * scale.y);
  Polygon scaled = kind->outline;
  for (Point& vertex : scaled) vertex = {vertex.x * scale.x, vertex.y * scale.y};
  return scaled;
}

BodyRules Placement::body(const Rules& rules) const {
  BodyRules result =
      type.can_move() ? rules.body_of(type)
                      : BodyRules{.outline = outline(rules), .colliders = {}, .surface = rules.world.surface};
  if (type.category == Category::platform)
    result.colliders = {kind ? Collider::from(result.outline) : Collider{{result.outline}}};
  result.is_driven = path.is_given();
  if (kind && kind->adapt) kind->adapt(result, rules);
  return result;
}

Inference weigh_rules(const Level& level) {
  constexpr int kClearLead = 3;
  constexpr double kClearRest = 0.3;
  constexpr double kFarSlingshotU = 10;
  if (std::ranges::any_of(level.objects, [](const Placement& object) { return object.kind != nullptr; }))
    return {&novphy_rules(), true};
  const Evidence small = evidence_for(level, phyq_rules());
  const Evidence large = evidence_for(level, anu_rules());
  const bool is_clear = std::abs(small.snug - large.snug) >= kClearLead + std::min(small.snug, large.snug);
  if (is_clear && small.snug > large.snug) return {&phyq_rules(), true};
  // Phy-Q's and NovPhy's levels have the same header, and both were saved at rest.
  const bool is_generated = is_clear && large.resting < 0.5 * large.snug;
  if (level.camera == kPhyqCamera && std::abs(level.slingshot.x) > kFarSlingshotU && !is_generated) {
    const double lead = large.resting - small.resting;
    if (std::abs(lead) > kClearRest) return {lead > 0 ? &novphy_rules() : &phyq_rules(), true};
    return {level.is_named_as_novphy ? &novphy_rules() : &phyq_rules(), false};
  }
  if (level.camera == kPhyqCamera && !is_clear)
    return {&phyq_rules(), small.resting > large.resting + kClearRest};
  // No game loads a level without a camera, so that one was written for skua.
  return {level.camera && !level.has_score ? &original_rules() : &anu_rules(),
          is_clear || level.camera.value_or(Camera{}) == Camera{}};
}

}  // namespace skua::birds
