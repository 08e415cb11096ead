// In the style of ANU's naive agent: either arc to a random pig, whatever is in the way. The constants are
// that agent's own, rough as they are.

#include <algorithm>
#include <cmath>

#include "agent/birds/agents.h"
#include "agent/birds/aiming.h"
#include "support/random.h"

namespace skua::birds {
namespace {

// Lengths are measured in slingshots: the width plus the height of its box.
constexpr double kSpeedPerSling = 9.5 / 2.7;
constexpr double kGravityPerSling = 0.48 * 9.81 / 2.7;
constexpr double kPixelsPerSling = 58;
constexpr double kLowLiftRadPerPx = 0.0001;
constexpr double kHighLiftRadPerPx = 0.00005;
constexpr double kTapTimeFactor = 0.815;
constexpr double kPullInSlings = 0.4;
constexpr double kDroppedShotDeg = -90;

class NaiveAgent final : public Agent {
 public:
  NaiveAgent(const Rules& rules, const AgentOptions& options) : rules_(rules), random_(options.seed) {}

  Decision decide(const Scene& scene, const std::stop_token& /*stop*/) override {
    const Box sling_box = scene.slingshot();
    const double sling_u = sling_box.width() + sling_box.height();
    const double speed = kSpeedPerSling * sling_u;
    const std::vector<const SceneObject*> pigs = scene.all(Category::pig);
    const Point offset =
        bounds_of(pigs[random_.below(pigs.size())]->outline).centre() - pivot_in(scene, rules_);

    const std::optional<Arcs> arcs = arcs_through(offset, speed, kGravityPerSling * sling_u);
    // Phy-Q's build of this agent passes next to no task whose pig is out of range, where the longest shot
    // would pass more than half. So that shot is taken to be lost there.
    if (!arcs && rules_.name == phyq_rules().name) return {{kDroppedShotDeg}};
    double angle_rad = to_radians(kLongestShotDeg);
    if (arcs) {
      const double distance_px = std::hypot(offset.x, offset.y) / sling_u * kPixelsPerSling;
      angle_rad = random_.below(2) == 0 ? arcs->low_rad + kLowLiftRadPerPx * distance_px
                                        : arcs->high_rad + kHighLiftRadPerPx * distance_px;
    }
    angle_rad = std::max(0.0, angle_rad);

    Shot shot{to_degrees(angle_rad)};
    if (const std::optional<double> share = tap_share(bird_queue(scene).at(0))) {
      shot.tap_s =
          kTapTimeFactor * (*share * offset.x / std::cos(angle_rad) + kPullInSlings * sling_u) / speed;
    }
    return {shot};
  }

 private:
  /// How far along the way to tap.
  std::optional<double> tap_share(BirdKind bird) {
    if (bird == BirdKind::yellow) return random_.between(0.65, 0.89);
    if (bird == BirdKind::blue) return random_.between(0.65, 0.84);
    if (bird == BirdKind::white) return random_.between(0.50, 0.69);
    return std::nullopt;
  }

  const Rules& rules_;
  Random random_;
};

}  // namespace

std::unique_ptr<Agent> make_naive_agent(const Rules& rules, const AgentOptions& options) {
  return std::make_unique<NaiveAgent>(rules, options);
}

}  // namespace skua::birds
