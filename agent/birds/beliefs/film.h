#pragma once

// The frames of a shot, as the course of each thing that can move.

#include "agent/birds/agent.h"

namespace skua::birds {

struct Track {
  SceneId id{};
  ObjectType type;
  double radius_u = 0;
  /// Before the shot. A bird or an egg has none.
  std::optional<Pose> rest = std::nullopt;
  /// For each frame. It is empty where the thing is not seen.
  std::vector<std::optional<Pose>> poses{};
};

struct Film {
  /// The frames must outlive it.
  Film(const Aftermath& aftermath, const Rules& told);

  bool has_moving_platform(const Scene& before) const;
  /// Whether anything else that can move, birds aside, may have touched it on its way to this frame.
  bool is_crowded(const Track& track, std::size_t frame) const;

  std::span<const Scene> frames;
  /// The standard error, along an axis, of where a frame shows anything but a bird. It is never less than
  /// usual.
  double noise_u;
  std::vector<Track> targets;
  std::vector<Track> fliers;  ///< In the order in which they came.
};

/// From one angle to another, by the shorter way.
inline double turn_between(double from_rad, double to_rad) {
  return std::remainder(to_rad - from_rad, 2 * std::numbers::pi);
}

}  // namespace skua::birds
