#pragma once

#include <optional>
#include <vector>

#include "physics/birds/game.h"

namespace skua::birds {

inline constexpr double kLongestShotDeg = 45;

/// Where a bird waits before it is pulled back, worked out from the slingshot's outline.
Point pivot_in(const Scene& scene, const Rules& rules);

/// The birds in the order in which they will be shot.
std::vector<BirdKind> bird_queue(const Scene& scene);

struct Arcs {
  double low_rad;
  double high_rad;
};

/// The two launch angles whose parabolas pass through `offset`; none if it is out of range.
std::optional<Arcs> arcs_through(Point offset, double speed_u_per_s, double gravity_u_per_s2);

/// A bird's free flight as the game integrates it, from the pulled-back point.
class Ballistics {
 public:
  Ballistics(const Scene& scene, const Rules& rules);

  Point position(const Shot& shot, double time_s) const;
  Point velocity(const Shot& shot, double time_s) const;
  /// When the bird gets as far as `x`.
  double time_to(const Shot& shot, double x) const;
  /// The low and the high full-power shot through a point, as far as they exist.
  std::vector<Shot> shots_through(Point target) const;

 private:
  Point pivot_;
  LaunchRules launch_;
  double gravity_u_per_s2_;
  double step_s_;
};

}  // namespace skua::birds
