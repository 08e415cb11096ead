#include "agent/birds/skua/timing.h"

#include <algorithm>
#include <deque>

namespace skua::birds {
namespace {

constexpr std::size_t kFramesForVelocity = 6;
/// Both are above what noise gives.
constexpr double kLeastTravelU = 0.4;
constexpr double kLeastSpeedUPerS = 0.3;
/// More is a collapse, whose course cannot be foreseen.
constexpr std::size_t kMostDisplaced = 3;
/// The standard error of a velocity from noisy frames.
constexpr double kVelocityErrorUPerS = 0.12;
constexpr double kLongestLookAheadS = 10;
constexpr double kSnapshotS = 0.5;
/// About how long a bird takes to arrive, in snapshots.
constexpr std::size_t kSnapshotsInFlight = 3;
constexpr std::size_t kMostWaits = 3;
constexpr double kMostShareOfRehearsals = 0.7;
/// If the level is this likely to be won from where things end, nothing is gained by haste.
constexpr double kChanceWorthWaitingFor = 0.5;

/// By a straight line through its last places.
std::optional<Mover> follow_object(const SceneObject& now, std::span<const Scene> frames, double frame_s) {
  const Point middle = middle_of(now.outline);
  const double mean_s = -frame_s * static_cast<double>(frames.size() - 1) / 2;
  Point mean;
  Point slope;
  double turning = 0;
  double spread = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const auto seen = std::ranges::find(frames[i].objects, now.id, &SceneObject::id);
    if (seen == frames[i].objects.end() || seen->outline.size() != now.outline.size()) return std::nullopt;
    const Point place = middle_of(seen->outline);
    Point turn;
    for (std::size_t j = 0; j < now.outline.size(); ++j) {
      const Point from = now.outline[j] - middle;
      const Point to = seen->outline[j] - place;
      turn = turn + Point{from.dot(to), from.cross(to)};
    }
    const double from_mean_s = mean_s + frame_s * static_cast<double>(i);
    mean = mean + place * (1 / static_cast<double>(frames.size()));
    slope = slope + place * from_mean_s;
    turning += std::atan2(turn.y, turn.x) * from_mean_s;
    spread += from_mean_s * from_mean_s;
  }
  Mover mover{now, slope * (1 / spread), turning / spread};
  mover.object.outline = placed(now.outline, {mean - mover.velocity * mean_s - middle});
  return mover;
}

/// A rebuilt world numbers its objects afresh, so each mover is found by its place.
World set_going(World world, const std::vector<Mover>& movers, double error_u_per_s, Random& random) {
  const std::vector<Sprite> sprites = world.sprites();
  for (const Mover& mover : movers) {
    const Sprite& sprite = *std::ranges::min_element(sprites, {}, [&](const Sprite& each) {
      return each.type == mover.object.type ? (each.pose.position - middle_of(mover.object.outline)).length()
                                            : INFINITY;
    });
    const double factor = 1 + random.normal() * error_u_per_s / mover.velocity.length();
    world.set_velocity(sprite.id, mover.velocity * factor, mover.spin_rad_per_s * factor);
  }
  return world;
}

/// The world at intervals from now, until it has all but stopped.
std::vector<World> look_ahead(World world, const std::stop_token& stop) {
  const double start_s = world.time_s();
  std::vector<World> snapshots{world};
  while (world.time_s() - start_s < kLongestLookAheadS && world.pigs_left() > 0) {
    throw_if_requested(stop);
    double fastest_u_per_s = 0;
    while (world.time_s() - start_s < kSnapshotS * static_cast<double>(snapshots.size())) {
      world.step();
      fastest_u_per_s = std::max(fastest_u_per_s, world.top_speed_u_per_s(World::Among::targets));
    }
    snapshots.push_back(world);
    if (fastest_u_per_s < kLeastSpeedUPerS / 2) break;
  }
  return snapshots;
}

}  // namespace

std::vector<Mover> movers_in(std::span<const Scene> frames, double frame_s) {
  std::vector<Mover> movers;
  if (frames.size() <= kFramesForVelocity) return movers;
  std::size_t displaced = 0;
  for (const SceneObject& object : frames.back().objects) {
    const auto first = std::ranges::find(frames.front().objects, object.id, &SceneObject::id);
    if (!object.type.can_move() || object.type.category >= Category::bird ||
        first == frames.front().objects.end() ||
        (middle_of(first->outline) - middle_of(object.outline)).length() < kLeastTravelU)
      continue;
    if (++displaced > kMostDisplaced) return {};
    const std::optional<Mover> mover = follow_object(object, frames.last(kFramesForVelocity), frame_s);
    if (mover && mover->velocity.length() > kLeastSpeedUPerS) movers.push_back(*mover);
  }
  return movers;
}

Timing time_shot(Stages& stages, const std::vector<Mover>& movers, const Planner& plan,
                 std::size_t most_rehearsals, const AgentOptions& options, const std::stop_token& stop) {
  Random random(options.seed);
  const std::vector<World> ahead = look_ahead(set_going(stages.drawn(0), movers, 0, random), stop);
  Timing timing{.rehearsals = 1};
  const World& end = ahead.back();
  // The last snapshot shows only that nothing moves.
  if (end.pigs_left() == 0 || ahead.size() < kSnapshotsInFlight + 2) return timing;
  const double chance_at_rest = chance_of_clearing(
      plan(*stages.following(end)).ranked, static_cast<std::size_t>(end.pigs_left()), end.birds_left());
  if (chance_at_rest > kChanceWorthWaitingFor) return timing;

  const std::size_t moments = ahead.size() - kSnapshotsInFlight - 1;
  const std::size_t waits = std::min(kMostWaits, moments);
  std::vector<std::unique_ptr<Stages>> scenes;
  std::deque<Proposals> plans;
  std::deque<World> worlds;
  Racecourse course{
      .lanes = {},
      .world = [&](std::size_t number) -> const World& {
        return worlds.emplace_back(set_going(stages.drawn(number), movers,
                                             stages.is_approximate() ? kVelocityErrorUPerS : 0, random));
      },
      .needs_win = true};
  for (std::size_t i = 0; i < waits; ++i) {
    const std::size_t moment = i * moments / waits;
    const Stages& scene = *scenes.emplace_back(stages.following(ahead[moment + kSnapshotsInFlight]));
    course.lanes.push_back(
        {&scene, &plans.emplace_back(plan(scene)), kSnapshotS * static_cast<double>(moment)});
  }
  // The likelier the plain way is, the more rehearsals are kept for it.
  const auto rehearsals =
      static_cast<std::size_t>(static_cast<double>(most_rehearsals - 1) * kMostShareOfRehearsals *
                               (1 - chance_at_rest / kChanceWorthWaitingFor));
  if (rehearsals < 4) return timing;
  Verdict verdict = race(course, rehearsals, options, stop);
  timing.rehearsals += verdict.rehearsals;
  if (verdict.chance_of_win <= chance_at_rest + 0.2) return timing;
  const std::size_t lane = verdict.lane;
  timing.shot = {std::move(verdict), std::move(plans[lane]), std::move(scenes[lane]),
                 course.lanes[lane].wait_s};
  return timing;
}

}  // namespace skua::birds
