#include "agent/birds/skua/toppling.h"

#include <algorithm>

namespace skua::birds {
namespace {

constexpr double kLeastTallness = 1.9;
constexpr double kTiltStepRad = 0.06;
/// A little beyond flat, for a block that stands at an edge.
constexpr int kTiltSteps = 30;

bool carries(const Survey::Item& lower, const Survey::Item& upper) {
  return std::ranges::count(upper.supports, &lower) > 0;
}

/// Returns the tilt at which something stops it: a platform, the ground, or a block that is no pushover.
double sweep(const Survey::Item& block, double sense, const Survey& survey, Toppling& toppling) {
  const Point foot{sense > 0 ? block.box.high.x : block.box.low.x, block.box.low.y};
  const Box reach = Box{foot, foot}.grown(block.box.height());
  std::vector<const Survey::Item*> ahead;
  for (const Survey::Item& other : survey.items) {
    const bool is_ahead = sense * ((sense > 0 ? other.box.high : other.box.low).x - foot.x) > 0;
    if (&other != &block && is_ahead && other.box.overlaps(reach) && !carries(block, other))
      ahead.push_back(&other);
  }
  for (int step = 1; step <= kTiltSteps; ++step) {
    const double tilt_rad = step * kTiltStepRad;
    const Point along{sense * std::sin(tilt_rad), std::cos(tilt_rad)};
    // It starts above the foot, which always touches its floor.
    const Polygon face{foot + along * (0.3 * block.box.height()), foot + along * block.box.height()};
    bool is_stopped = face.back().y < survey.ground_y;
    std::erase_if(ahead, [&](const Survey::Item* other) {
      if (separation(face, other->hull).gap_u > 0) return false;
      if (other->type.can_move())
        toppling.swept.push_back(
            {other, sense * tilt_rad, std::min(block.box.height(), (other->centre() - foot).length())});
      is_stopped |= !other->type.can_move() ||
                    (other->is(Category::block) && other->box.width() > block.box.height() / 2);
      return true;
    });
    if (is_stopped) return tilt_rad + kTiltStepRad / 2;
  }
  return kTiltSteps * kTiltStepRad;
}

}  // namespace

std::optional<Toppling> toppling_of(const Survey::Item& block, const Survey& survey, const Rules& rules) {
  const double height_u = block.box.height();
  const double width_u = block.box.width();
  if (!block.is(Category::block) || height_u < kLeastTallness * width_u) return std::nullopt;
  double load = 0;
  for (const Survey::Item* other : block.neighbours) {
    if (!carries(block, *other)) continue;
    if (other->supports.size() > 1 || load > 0) return std::nullopt;
    load = rules.body_of(other->type).mass;
  }
  const BodyRules body = rules.body_of(block.type);
  const double inertia =
      body.mass * (height_u * height_u + width_u * width_u) / 3 + load * height_u * height_u;
  const double gravity_u_per_s2 = rules.world.gravity_u_per_s2 * body.gravity_scale;
  Toppling toppling{inertia, std::atan2(width_u / 2, height_u * (body.mass / 2 + load) / (body.mass + load)),
                    gravity_u_per_s2 * height_u * (body.mass / 2 + load) / inertia};
  toppling.last_tilts_rad = {sweep(block, -1, survey, toppling), sweep(block, 1, survey, toppling)};
  // The model has one tilt for each pair, so what reaches round to both sides is met on the left.
  std::ranges::stable_sort(toppling.swept, {}, &Toppling::Meeting::victim);
  const auto twice = std::ranges::unique(toppling.swept, {}, &Toppling::Meeting::victim);
  toppling.swept.erase(twice.begin(), twice.end());
  return toppling;
}

}  // namespace skua::birds
