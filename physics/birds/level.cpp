#include "physics/birds/level.h"

#include <algorithm>

namespace skua::birds {
namespace {

constexpr double kSnugGapU = 0.008;
/// Box2D keeps resting bodies this far apart, and a level may or may not allow for that.
constexpr double kRestingGapU = 0.015;
constexpr std::size_t kMostObjectsCompared = 300;

/// How many blocks sit snugly on the ground or on another object, at the sizes of these rules.
int snug_blocks(const Level& level, const Rules& rules) {
  const double ground_y = rules.world.ground_y;
  std::vector<Polygon> hulls{Box{{-1e4, ground_y - 1}, {1e4, ground_y}}.corners()};
  for (const Placement& object : level.objects) {
    if (hulls.size() <= kMostObjectsCompared)
      hulls.push_back(convex_hull(placed(object.outline(rules), object.pose())));
  }
  int count = 0;
  for (std::size_t i = 1; i < hulls.size(); ++i) {
    const auto supports = [&](const Polygon& below) {
      const auto [gap_u, normal] = separation(below, hulls[i]);
      return normal.y > 0.9 && gap_u > -kSnugGapU && gap_u < kRestingGapU + kSnugGapU / 4;
    };
    if (level.objects[i - 1].type.category == Category::block && std::ranges::any_of(hulls, supports))
      ++count;
  }
  return count;
}

bool has_phyq_sizes(const Level& level) {
  constexpr int kClearLead = 3;
  const int small = snug_blocks(level, phyq_rules());
  const int large = snug_blocks(level, anu_rules());
  if (std::abs(small - large) >= kClearLead + std::min(small, large)) return small > large;
  return level.camera == kPhyqCamera;
}

}  // namespace

Polygon Placement::outline(const Rules& rules) const {
  if (type.category != Category::platform) return rules.outline_of(type);
  return rectangle(rules.world.platform_size_u * scale.x, rules.world.platform_size_u * scale.y);
}

const Rules& infer_rules(const Level& level) {
  if (has_phyq_sizes(level)) return phyq_rules();
  // No game loads a level without a camera, so that one was written for skua.
  return level.camera && !level.has_score ? original_rules() : anu_rules();
}

}  // namespace skua::birds
