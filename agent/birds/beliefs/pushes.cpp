#include "agent/birds/beliefs/pushes.h"

#include <algorithm>

#include <Eigen/LU>
#include <fmt/format.h>

#include "agent/birds/beliefs/stages.h"
#include "physics/birds/view/observation.h"

namespace skua::birds {
namespace {

/// Since the frame before, if it is seen in both.
Point step_of(const Track& track, std::size_t frame) {
  const std::optional<Pose>& from = track.poses[frame - 1];
  const std::optional<Pose>& to = track.poses[frame];
  return from && to ? to->position - from->position : Point{};
}

/// The furthest that it goes between two frames, about this one. A bounce makes a step look shorter.
double travel_of(const Track& track, std::size_t frame) {
  double travel_u = 0;
  for (std::size_t i = std::max<std::size_t>(frame, 2) - 1; i <= frame + 1 && i < track.poses.size(); ++i)
    travel_u = std::max(travel_u, step_of(track, i).length());
  return travel_u;
}

std::string words_for(const Track& track, std::size_t frame) {
  const Point place = track.poses[frame].value_or(Pose{}).position;
  return fmt::format("Near ({:.1f}, {:.1f}), a {}", place.x, place.y, track.type.label());
}

class Motions {
 public:
  Motions(const Film& film, const Aftermath& aftermath, const Rules& told, const Theory& theory)
      : film_(film), rules_(believed_rules(told, theory, {})), void_{{1, {}, {0, kFarU / -2}, {}}, {}} {
    rules_.world.ground_y = -kFarU;
    rules_.world.half_width_u = kFarU;
    gusts_ = influences_in(aftermath.before, told).gusts;
    add_forces(void_, aftermath.before, told, theory);
    for (const std::vector<Track>* tracks : {&film.fliers, &film.targets}) {
      for (const Track& track : *tracks) {
        tracks_.push_back(&track);
        bodies_.push_back(rules_.body_of(track.type));
      }
    }
    // The trail has shown the first flight, and a tap gives a push of its own.
    first_frame_ = std::max(aftermath.dots.size(),
                            static_cast<std::size_t>(aftermath.shot.tap_s.value_or(0) / frame_s() + 1));
  }

  std::string first_bend() const {
    constexpr std::size_t kLongestFlight = 15;
    for (const Track* track : tracks_) {
      for (std::size_t first = first_frame_; first < film_.frames.size();) {
        std::size_t end = first + 1;
        while (end < std::min(film_.frames.size(), first + kLongestFlight) && is_clear(*track, end)) ++end;
        if (std::string words = bend_in(*track, first, end); !words.empty()) return words;
        first = end;
      }
    }
    return "";
  }

  std::string first_surge() const {
    constexpr std::size_t kFramesOfSurge = 7;
    /// Far more than the errors of the estimates.
    constexpr double kLeastRatio = 1.4;
    constexpr double kLeastGainUPerS = 2.5;
    for (std::size_t first = first_frame_; first + kFramesOfSurge < film_.frames.size(); ++first) {
      const std::size_t last = first + kFramesOfSurge;
      const double energy = energy_on_hand(first, last);
      for (std::size_t i = 0; i < tracks_.size(); ++i) {
        const Track& track = *tracks_[i];
        const std::optional<Pose>& from = track.poses[first];
        const std::optional<Pose>& to = track.poses[last];
        if (!from || !to) continue;
        const Point step = step_of(track, last);
        const double speed_u_per_s = std::max(0.0, step.length() - 3 * film_.noise_u) / frame_s();
        const double climb = std::max(0.0, fall_of(i) * (to->position.y - step.y / 2 - from->position.y));
        if ((std::pow(speed_u_per_s, 2) - std::pow(kLeastGainUPerS, 2)) / 2 + climb >
            kLeastRatio * energy / bodies_[i].mass)
          return fmt::format("{} gained more energy than anything could have given it.",
                             words_for(track, last));
      }
    }
    return "";
  }

 private:
  static constexpr double kFarU = 1000;
  /// A broken block may stay solid for a moment, unseen.
  static constexpr std::size_t kFramesOfGhost = 6;

  double fall_of(std::size_t track) const {
    return rules_.world.gravity_u_per_s2 * bodies_[track].gravity_scale;
  }

  /// That of motion at the first frame, with all that falls and gusts can add until the last.
  double energy_on_hand(std::size_t first, std::size_t last) const {
    /// A bounce makes a step look slow, so the most of a few is taken.
    std::array<double, 3> of_motion{};
    double added = 0;
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      const Track& track = *tracks_[i];
      const bool leaves_ghost = track.type.category == Category::block && bodies_[i].colliders.size() > 1;
      if (leaves_ghost && !track.poses[last] && track.poses[first - std::min(first, kFramesOfGhost)])
        return HUGE_VAL;
      for (std::size_t frame = first + 1; frame <= last; ++frame) {
        if (may_explode(track, frame)) return HUGE_VAL;
        const Point step = step_of(track, frame);
        const std::optional<Pose>& from = track.poses[frame - 1];
        const std::optional<Pose>& to = track.poses[frame];
        if (from && to && frame - first <= of_motion.size()) {
          const double turn_u = track.radius_u * turn_between(from->angle_rad, to->angle_rad);
          of_motion[frame - first - 1] +=
              bodies_[i].mass / 2 * (step.dot(step) + turn_u * turn_u / 2) / std::pow(frame_s(), 2);
        }
        if (step.length() < 3 * film_.noise_u) continue;
        added += bodies_[i].mass * std::max(0.0, -fall_of(i) * step.y);
        for (const Gust& gust : gusts_) added += std::abs(gust.push.dot(step));
      }
    }
    return std::ranges::max(of_motion) + added;
  }

  double frame_s() const { return rules_.world.step_s * kStepsBetweenDots; }

  /// Whether it cannot have touched anything since the frame before, nor been in a blast.
  bool is_clear(const Track& track, std::size_t frame) const {
    const std::optional<Pose>& from = track.poses[frame - 1];
    const std::optional<Pose>& to = track.poses[frame];
    if (!from || !to || track.type.category == Category::egg) return false;
    const double radius_u = std::ranges::max(rules_.outline_of(track.type), {}, &Point::length).length();
    const double reach_u = 2 * radius_u + travel_of(track, frame) + 4 * film_.noise_u;
    const auto is_fixed_and_near = [&](const SceneObject& other) {
      return !other.type.can_move() && other.type.category != Category::haze &&
             distance_to_outline(from->position, other.outline) +
                     distance_to_outline(to->position, other.outline) <
                 reach_u;
    };
    return std::ranges::none_of(film_.frames[frame].objects, is_fixed_and_near) &&
           std::ranges::none_of(tracks_, [&](const Track* other) {
             const bool are_birds =
                 track.type.category == Category::bird && other->type.category == Category::bird;
             return other != &track &&
                    (may_explode(*other, frame) ||
                     (!are_birds && may_meet(*other, frame, from->position, to->position, reach_u)));
           });
  }

  static bool may_explode(const Track& track, std::size_t frame) {
    const bool is_bomb = track.type.category == Category::tnt || track.type.category == Category::egg ||
                         (track.type.category == Category::bird && track.type.bird >= BirdKind::black);
    // An egg may come and go between two frames.
    return is_bomb && track.poses[frame - 1] && (!track.poses[frame] || track.type.bird == BirdKind::white);
  }

  bool may_meet(const Track& other, std::size_t frame, Point from, Point to, double reach_u) const {
    for (std::size_t ago = 0; ago <= std::min(frame, kFramesOfGhost); ++ago) {
      const std::optional<Pose>& pose = other.poses[frame - ago];
      if (!pose) continue;
      const Polygon outline = placed(rules_.outline_of(other.type), *pose);
      const double slack_u =
          (travel_of(other, frame - ago) + other.radius_u / 2) * static_cast<double>(1 + 2 * ago);
      return distance_to_outline(from, outline) + distance_to_outline(to, outline) < reach_u + slack_u;
    }
    return false;
  }

  /// For each frame, how far it is seen from a body that flies alone from this state.
  Eigen::MatrixX2d gaps_from(const BodyState& start, const Track& track, std::size_t first,
                             std::size_t end) const {
    Level level = void_.level;
    const bool is_bird = track.type.category == Category::bird;
    is_bird ? level.birds.push_back(track.type.bird) : level.objects.push_back({track.type, {}});
    World world(level, rules_);
    if (is_bird) world.launch(0);
    const std::vector<Sprite> sprites = world.sprites();
    const SceneId id = std::ranges::find(sprites, track.type, &Sprite::type)->id;
    world.set_pose(id, start.pose);
    world.set_velocity(id, start.velocity, start.spin_rad_per_s);
    Eigen::MatrixX2d gaps(end - first, 2);
    for (std::size_t frame = first; frame < end; ++frame) {
      const Point gap =
          track.poses[frame].value_or(Pose{}).position - world.state_of(id).value_or(start).pose.position;
      gaps.row(static_cast<Eigen::Index>(frame - first)) << gap.x, gap.y;
      for (std::size_t step = 0; step < kStepsBetweenDots; ++step) world.step();
    }
    return gaps;
  }

  // The gaps are fitted by a change in the first place and velocity, and by a steady acceleration.
  std::string bend_in(const Track& track, std::size_t first, std::size_t end) const {
    constexpr std::size_t kFewestFrames = 4;
    constexpr double kLeastPushUPerS2 = 1;
    constexpr double kLeastErrors = 5;
    /// Noise does not shift a bird, so only the rounding of its vertices is left.
    constexpr double kShareOfNoiseInBird = 0.15;
    if (end < first + kFewestFrames) return "";
    Eigen::MatrixX3d terms(end - first, 3);
    for (Eigen::Index row = 0; row < terms.rows(); ++row) {
      const double time_s = static_cast<double>(row) * frame_s();
      terms.row(row) << 1, time_s, time_s * time_s / 2;
    }
    const Eigen::Matrix3d covariance = Eigen::Matrix3d(terms.transpose().lazyProduct(terms)).inverse();
    const Pose from = track.poses[first].value_or(Pose{});
    BodyState start{
        from, {}, turn_between(from.angle_rad, track.poses[first + 1].value_or(from).angle_rad) / frame_s()};
    Point push;
    // The first round brings the replay close enough to meet the same gusts.
    for (int round = 0; round < 3; ++round) {
      const Eigen::Matrix<double, 3, 2> fit =
          covariance * terms.transpose().lazyProduct(gaps_from(start, track, first, end)).eval();
      start.pose.position = start.pose.position + Point{fit(0, 0), fit(0, 1)};
      start.velocity = start.velocity + Point{fit(1, 0), fit(1, 1)};
      push = {fit(2, 0), fit(2, 1)};
    }
    const double error_u = film_.noise_u * (track.type.category == Category::bird ? kShareOfNoiseInBird : 1);
    if (push.length() < kLeastPushUPerS2 + kLeastErrors * error_u * std::sqrt(covariance(2, 2))) return "";
    return fmt::format("{} that touched nothing had an unexplained acceleration of ({:.1f}, {:.1f}).",
                       words_for(track, (first + end) / 2), push.x, push.y);
  }

  const Film& film_;
  Rules rules_;
  Sketch void_;  ///< With the forces, and nothing to hit.
  std::vector<const Track*> tracks_;
  std::vector<BodyRules> bodies_;  ///< For each track.
  std::vector<Gust> gusts_;
  std::size_t first_frame_ = 0;
};

}  // namespace

std::string unexplained_push(const Film& film, const Aftermath& aftermath, const Rules& told,
                             const Theory& theory) {
  const Motions motions(film, aftermath, told, theory);
  const std::string bend = motions.first_bend();
  return bend.empty() ? motions.first_surge() : bend;
}

}  // namespace skua::birds
