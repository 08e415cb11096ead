#include "agent/birds/beliefs/episodes.h"

#include <algorithm>

#include "physics/birds/view/observation.h"

namespace skua::birds {
namespace {

/// Noise does not shift a bird, and the rounding of its many vertices cancels.
constexpr double kErrorOfBirdU = 0.005;

double frame_s_of(const World& world) {
  return world.rules().world.step_s * kStepsBetweenDots;
}

/// Steps on to a frame from the one before it. Returns whether there was a blast.
bool play_frame(World& world, std::size_t frame, std::optional<double> tap_s) {
  const double tap_step = std::ceil(tap_s.value_or(-1) / world.rules().world.step_s - 0.5);
  bool has_blast = false;
  for (std::size_t step = frame * kStepsBetweenDots; step < (frame + 1) * kStepsBetweenDots; ++step) {
    if (static_cast<double>(step) == tap_step) world.tap();
    world.step();
    has_blast |= !world.blasts().empty();
  }
  return has_blast;
}

/// A Kalman filter that keeps a body in free flight on its track. Both axes and the angle share the gains.
class Follower {
 public:
  Follower(Episode::Role role, double error_u, double error_u_per_s, bool spins)
      : role_(role), of_place_(error_u * error_u), of_speed_(error_u_per_s * error_u_per_s), spins_(spins) {}

  /// Call it for each frame. Returns whether the body was about where it is seen.
  bool correct(World& world, std::size_t frame) {
    constexpr double kUnknownUPerS2 = 0.05;
    constexpr double kSlackU = 0.015;
    const std::optional<BodyState> own = world.state_of(role_.id);
    const std::optional<Pose>& seen = role_.track->poses[frame];
    if (!own || !seen) return !own && !seen;
    const double frame_s = frame_s_of(world);
    of_place_ += frame_s * (2 * of_both_ + frame_s * of_speed_);
    of_both_ += frame_s * of_speed_;
    of_speed_ += std::pow(kUnknownUPerS2 * frame_s, 2);
    const double variance = of_place_ + kErrorOfBirdU * kErrorOfBirdU;
    const double place_gain = of_place_ / variance;
    const double speed_gain = of_both_ / variance;
    const Point gap = seen->position - own->pose.position;
    const double turn_rad = spins_ ? turn_between(own->pose.angle_rad, seen->angle_rad) : 0;
    world.set_pose(role_.id,
                   {own->pose.position + gap * place_gain, own->pose.angle_rad + turn_rad * place_gain});
    world.set_velocity(role_.id, own->velocity + gap * speed_gain,
                       own->spin_rad_per_s + turn_rad * speed_gain);
    of_speed_ -= speed_gain * of_both_;
    of_both_ *= 1 - place_gain;
    of_place_ *= 1 - place_gain;
    return std::max(gap.length(), std::abs(turn_rad) * role_.track->radius_u) <
           3 * std::sqrt(variance) + kSlackU;
  }

  /// By as much as is still in doubt, and by the error of what it will meet.
  void shake(World& world, Random& random) const {
    constexpr double kErrorOfSteadiedU = 0.008;
    const std::optional<BodyState> own = world.state_of(role_.id);
    if (!own) return;
    const double error_u_per_s = std::sqrt(of_speed_);
    const double turning = spins_ ? 1 / role_.track->radius_u : 0;
    world.set_pose(role_.id,
                   {own->pose.position + Point{random.normal(), random.normal()} * kErrorOfSteadiedU,
                    own->pose.angle_rad + random.normal() * turning * kErrorOfBirdU});
    const Point velocity = own->velocity + Point{random.normal(), random.normal()} * error_u_per_s;
    world.set_velocity(role_.id, velocity, own->spin_rad_per_s + random.normal() * turning * error_u_per_s);
  }

 private:
  Episode::Role role_;
  // The variances, and the covariance.
  double of_place_;
  double of_speed_;
  double of_both_ = 0;
  bool spins_;
};

/// Birds that wait have higher ids.
SceneId launch_bird(World& world, const Shot& shot) {
  world.launch(shot.angle_deg, shot.power);
  const std::vector<Sprite> sprites = world.sprites();
  return std::ranges::find(sprites, Category::bird, [](const Sprite& sprite) { return sprite.type.category; })
      ->id;
}

/// A rebuilt world numbers its objects afresh, so each is found by its place.
std::vector<Episode::Role> targets_of(const World& world, const Film& film) {
  std::vector<Episode::Role> roles;
  const std::vector<Sprite> sprites = world.sprites();
  for (const Track& track : film.targets) {
    const auto twin = std::ranges::min_element(sprites, {}, [&](const Sprite& each) {
      return each.type == track.type ? (each.pose.position - track.rest.value_or(Pose{}).position).length()
                                     : HUGE_VAL;
    });
    roles.push_back({twin->id, &track});
  }
  return roles;
}

/// A shot that is flown along its film.
struct Approach {
  Approach(World stage, const Film& film, const Shot& shot) : world(std::move(stage)), tap_s(shot.tap_s) {
    constexpr double kErrorOfLaunchU = 0.02;
    constexpr double kErrorOfLaunchUPerS = 0.04;
    const std::size_t first = index(launch_bird(world, shot));
    for (const Track& track : film.fliers) {
      roles.push_back(
          {static_cast<SceneId>(first + index(track.id) - index(film.fliers.front().id)), &track});
      if (track.type.category == Category::bird)
        followers.emplace_back(roles.back(), kErrorOfLaunchU, kErrorOfLaunchUPerS, false);
    }
  }

  /// Returns whether nothing has been met on the way to this frame, in the world or in the film.
  bool fly(std::size_t frame, std::size_t dots) {
    const bool has_blast = play_frame(world, frame, tap_s);
    const bool has_hit = std::ranges::any_of(roles, [&](const Episode::Role& role) {
      return world.state_of(role.id).value_or(BodyState{}).has_been_hit;
    });
    bool is_on_track = true;
    for (Follower& follower : followers) is_on_track &= follower.correct(world, frame);
    return !has_blast && !has_hit && (frame < dots || (tap_s && is_on_track));
  }

  World world;
  std::optional<double> tap_s;
  std::vector<Episode::Role> roles;
  std::vector<Follower> followers;
};

/// Follows a bird from a frame for as long as it flies freely. Returns the frame in which that ends.
std::size_t add_rebound(const Film& film, Episode::Role role, std::size_t first, World world,
                        std::size_t starts, Random& random, std::vector<Episode>& episodes) {
  constexpr double kUnknownUPerS = 2;
  /// Two frames give a velocity, and a third shows that the flight is free.
  constexpr std::size_t kFewestFree = 3;
  constexpr std::size_t kFewestAfter = 2;
  constexpr std::size_t kMostAfter = 6;
  const std::optional<Pose>& from = role.track->poses[first];
  const std::optional<Pose>& to = role.track->poses[first + 1];
  if (!from || !to) return first + 1;
  const double frame_s = frame_s_of(world);
  const Point fall{0, world.rules().bird_gravity_u_per_s2(role.track->type.bird) * frame_s / 2};
  world.set_pose(role.id, *from);
  world.set_velocity(role.id, (to->position - from->position) * (1 / frame_s) + fall,
                     turn_between(from->angle_rad, to->angle_rad) / frame_s);
  Follower follower(role, kErrorOfBirdU, kUnknownUPerS, true);
  std::size_t frame = first + 1;
  for (;; ++frame) {
    if (frame + kFewestAfter > film.frames.size()) return frame;
    World next = world;
    play_frame(next, frame, std::nullopt);
    if (next.state_of(role.id).value_or(BodyState{}).has_been_hit) break;
    if (!follower.correct(next, frame)) return std::max(first + 1, frame - 1);
    world = std::move(next);
  }
  if (frame < first + kFewestFree) return frame;
  std::size_t end = frame;
  while (end < std::min(film.frames.size(), frame + kMostAfter) && !film.is_crowded(*role.track, end)) ++end;
  if (end < frame + kFewestAfter) return frame;
  Episode& episode =
      episodes.emplace_back(Episode{std::vector(starts, world), frame, end, std::nullopt, {role}});
  for (World& start : std::span(episode.starts).subspan(1)) follower.shake(start, random);
  return frame;
}

double straying_of_flier(const std::optional<BodyState>& own, const Track& track, std::size_t frame) {
  constexpr double kErrorOfPathU = 0.015;
  constexpr double kErrorOfEggU = 0.1;
  constexpr double kAstrayU = 2;
  const std::optional<Pose>& seen = track.poses[frame];
  const double gap_u =
      own && seen ? std::hypot((own->pose.position - seen->position).length(),
                               turn_between(own->pose.angle_rad, seen->angle_rad) * track.radius_u / 2)
                  : kAstrayU;
  return std::log1p(std::pow(
      std::min(gap_u, kAstrayU) / (track.type.category == Category::egg ? kErrorOfEggU : kErrorOfPathU), 2));
}

/// Each is measured from where it stood, since a rebuilt shape may be turned by a symmetry.
double straying_of_target(Pose own, Pose own_rest, const Track& track, Pose seen) {
  constexpr double kNoiseOfPlaceU = 0.09;
  constexpr double kNoiseOfTurnU = 0.03;
  constexpr double kErrorOfTargetU = 0.08;
  constexpr double kAstrayU = 2;
  const Pose rest = track.rest.value_or(seen);
  const double gap_u = (own.position - own_rest.position - (seen.position - rest.position)).length();
  const double turn_u =
      std::abs(turn_between(own.angle_rad - own_rest.angle_rad, seen.angle_rad - rest.angle_rad)) *
      track.radius_u;
  return std::log1p((std::pow(std::clamp(gap_u - kNoiseOfPlaceU, 0.0, kAstrayU), 2) +
                     std::pow(std::max(0.0, turn_u - kNoiseOfTurnU), 2)) /
                    (kErrorOfTargetU * kErrorOfTargetU));
}

double misfit_of_fliers(const Episode& episode, const World& world, std::size_t frame) {
  double sum = 0;
  double count = 0;
  for (const auto& [id, track] : episode.fliers) {
    const std::optional<BodyState> own = world.state_of(id);
    if (!own && !track->poses[frame]) continue;
    sum += straying_of_flier(own, *track, frame);
    ++count;
  }
  return sum / std::max(1.0, count);
}

// Things go astray together, so each sum counts only by its logarithm.
double misfit_of_targets(const Episode& episode, const World& start, const World& world, std::size_t frame) {
  constexpr double kShareIfDamaged = 0.3;
  double straying = 0;
  // What is broken only in the film, and only in the replay.
  double spared = 0;
  double lost = 0;
  for (const auto& [id, track] : episode.targets) {
    const std::optional<BodyState> own = world.state_of(id);
    const std::optional<Pose>& seen = track->poses[frame];
    if (own && seen) {
      straying += straying_of_target(own->pose, start.state_of(id).value_or(*own).pose, *track, *seen);
    } else if (own || seen) {
      ++(own ? spared : lost);
    }
  }
  const double surplus = episode.may_be_damaged ? std::max(0.0, lost - spared) : std::abs(lost - spared);
  return std::log1p(straying) + std::log1p(lost + spared * (episode.may_be_damaged ? kShareIfDamaged : 1)) +
         std::log1p(surplus);
}

/// Among few things, a replay is cheap and stays true for longer.
std::size_t frames_of_impact(std::size_t targets) {
  constexpr std::size_t kFramesOfAllBodies = 450;
  return std::clamp<std::size_t>(kFramesOfAllBodies / (targets + 5), 12, 36);
}

}  // namespace

std::optional<std::size_t> first_impact(const Film& film, const Aftermath& aftermath, const World& stage) {
  if (film.fliers.empty()) return std::nullopt;
  Approach scout(stage, film, aftermath.shot);
  for (std::size_t frame = 0; frame < film.frames.size(); ++frame) {
    if (!scout.fly(frame, aftermath.dots.size())) return frame;
  }
  return std::nullopt;
}

Episode impact_in(const Film& film, const Aftermath& aftermath, std::size_t first_frame, Stages& stages,
                  std::size_t starts, Random& random) {
  Episode episode{
      .first_frame = first_frame,
      .end_frame = std::min(film.frames.size(), first_frame + frames_of_impact(film.targets.size())),
      .tap_s = aftermath.shot.tap_s,
      .targets = targets_of(stages.drawn(0), film)};
  for (std::size_t start = 0; start < starts; ++start) {
    Approach approach(stages.make({}, start > 0, true), film, aftermath.shot);
    for (std::size_t frame = 0; frame < episode.first_frame; ++frame)
      approach.fly(frame, aftermath.dots.size());
    for (const Follower& follower : approach.followers) {
      if (start > 0 && stages.is_approximate()) follower.shake(approach.world, random);
    }
    episode.starts.push_back(std::move(approach.world));
    episode.fliers = approach.roles;
  }
  return episode;
}

std::vector<Episode> rebounds_in(const Film& film, std::size_t first_frame, const World& bare,
                                 std::size_t starts, Random& random) {
  std::vector<Episode> episodes;
  World world = bare;
  const SceneId bird = launch_bird(world, {});
  for (const Track& track : film.fliers) {
    for (std::size_t frame = first_frame;
         track.type.category == Category::bird && frame + 1 < film.frames.size();)
      frame = add_rebound(film, {bird, &track}, frame, world, starts, random, episodes);
  }
  return episodes;
}

Replayed replay(const Episode& episode, std::size_t start, World world) {
  const double weight_of_bird = episode.targets.empty() ? 3 : 0.6;
  // Chance takes over bit by bit.
  const double fading = episode.targets.empty()
                            ? 0.7
                            : std::exp(-1.5 / static_cast<double>(frames_of_impact(episode.targets.size())));
  const long effort = world.effort();
  double misfit = 0;
  double weight = 1;
  for (std::size_t frame = episode.first_frame; frame < episode.end_frame; ++frame, weight *= fading) {
    play_frame(world, frame, episode.tap_s);
    misfit += weight * (weight_of_bird * misfit_of_fliers(episode, world, frame) +
                        misfit_of_targets(episode, episode.starts[start], world, frame));
  }
  return {misfit, static_cast<double>(world.effort() - effort)};
}

}  // namespace skua::birds
