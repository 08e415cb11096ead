#include "physics/birds/generator/shift.h"

#include <algorithm>

#include "physics/birds/game.h"

namespace skua::birds {
namespace {

/// As NovPhy's generator places it.
const Placement kCeiling{{Category::platform}, {0, 10.3}, 0, {55, 1}};

Box box_of(const Placement& object, const Rules& rules) {
  return bounds_of(placed(object.outline(rules), object.pose()));
}

void add_distractors(Level& level, const Rules& rules, bool hang, Random& random) {
  constexpr double kClearanceU = 2;
  constexpr int kMostTries = 30;
  const double span_u = 0.8 * rules.world.half_width_u * level.width;
  std::size_t left = 1 + random.below(5);
  for (int tries = 0; left > 0 && tries < kMostTries; ++tries) {
    Placement block{{Category::block, static_cast<BlockShape>(random.below(kShapeNames.size())),
                     static_cast<Material>(random.below(kMaterialNames.size()))},
                    {random.between(-span_u, span_u), 0},
                    hang ? 180.0 : 0};
    const Box own = box_of(block, rules);
    block.position.y = hang ? box_of(kCeiling, rules).low.y - own.high.y : rules.world.ground_y - own.low.y;
    const Box room = box_of(block, rules).grown(kClearanceU);
    const auto is_in_way = [&](const Placement& other) {
      return other.type.category != Category::haze && other != kCeiling &&
             box_of(other, rules).overlaps(room);
    };
    if (std::abs(block.position.x - level.slingshot.x) < own.width() / 2 + kClearanceU ||
        std::ranges::any_of(level.objects, is_in_way))
      continue;
    level.objects.push_back(block);
    --left;
  }
}

}  // namespace

bool needs_ceiling(const Level& level) {
  return std::ranges::any_of(
      level.objects, [](const Placement& object) { return object.kind && object.kind->needs_ceiling; });
}

Level shifted_copy(const Level& pattern, const Rules& rules, const ShiftOptions& options, Random& random) {
  constexpr int kTriesWithBlocks = 8;
  constexpr int kMostTries = 12;
  const bool is_grounded = std::ranges::any_of(pattern.objects, [&](const Placement& object) {
    return object.type.category != Category::haze &&
           box_of(object, rules).low.y < rules.world.ground_y + 0.05;
  });
  for (int tries = 0;; ++tries) {
    Level level = pattern;
    const Point shift{random.between(options.reach.low.x, options.reach.high.x),
                      is_grounded ? 0 : random.between(options.reach.low.y, options.reach.high.y)};
    for (Placement& object : level.objects) object.position = object.position + shift;
    if (options.adds_ceiling) level.objects.push_back(kCeiling);
    if (tries < kTriesWithBlocks) add_distractors(level, rules, needs_ceiling(pattern), random);
    if (tries == kMostTries || settling_of(level, rules).stands()) return level;
  }
}

}  // namespace skua::birds
