#include "agent/birds/beliefs/film.h"

#include <algorithm>
#include <map>

namespace skua::birds {
namespace {

constexpr std::size_t kMostFramesRead = 100;

/// A frame keeps the order of the vertices, so a turn shows even in a shape that is symmetric.
std::optional<Pose> pose_in_frame(const Polygon& shape, const Polygon& seen) {
  if (shape.size() != seen.size()) return std::nullopt;
  const Point from = middle_of(shape);
  const Point to = middle_of(seen);
  Point turn;
  for (std::size_t i = 0; i < shape.size(); ++i)
    turn = turn + Point{(shape[i] - from).dot(seen[i] - to), (shape[i] - from).cross(seen[i] - to)};
  const double angle_rad = std::atan2(turn.y, turn.x);
  return Pose{to - placed({from}, {{}, angle_rad}).front(), angle_rad};
}

}  // namespace

Film::Film(const Aftermath& aftermath, const Rules& told)
    : frames(aftermath.frames.first(std::min(aftermath.frames.size(), kMostFramesRead))) {
  std::map<SceneId, Track> tracks;
  const auto track_for = [&](const SceneObject& object) -> Track& {
    const auto [place, is_new] = tracks.try_emplace(object.id, Track{object.id, object.type});
    if (is_new) {
      const Box box = bounds_of(told.outline_of(object.type));
      place->second.radius_u = std::max(box.width(), box.height()) / 2;
      place->second.poses.resize(frames.size());
    }
    return place->second;
  };
  for (const SceneObject& object : aftermath.before.objects) {
    if (object.type.can_move())
      track_for(object).rest = pose_in_frame(told.outline_of(object.type), object.outline);
  }
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    for (const SceneObject& object : frames[frame].objects) {
      if (object.type.can_move())
        track_for(object).poses[frame] = pose_in_frame(told.outline_of(object.type), object.outline);
    }
  }
  for (auto& [id, track] : tracks) {
    const bool flies = track.type.category >= Category::bird;
    if (flies != track.rest.has_value()) (flies ? fliers : targets).push_back(std::move(track));
  }
}

bool Film::is_crowded(const Track& track, std::size_t frame) const {
  constexpr double kClearanceU = 0.15;
  const std::optional<Pose>& from = track.poses.at(frame - 1);
  const std::optional<Pose>& to = track.poses.at(frame);
  if (!from || !to) return true;
  const Point middle = (from->position + to->position) * 0.5;
  const double reach_u = track.radius_u + (to->position - middle).length() + kClearanceU;
  return std::ranges::any_of(frames.subspan(frame - 1, 2), [&](const Scene& scene) {
    return std::ranges::any_of(scene.objects, [&](const SceneObject& other) {
      return other.type.can_move() && other.type.category < Category::bird && other.id != track.id &&
             distance_to_outline(middle, other.outline) < reach_u;
    });
  });
}

}  // namespace skua::birds
