#include "agent/birds/beliefs/film.h"

#include <algorithm>
#include <map>

#include "physics/birds/view/shape_fit.h"

namespace skua::birds {
namespace {

constexpr std::size_t kMostFramesRead = 100;

/// A frame keeps the order of the vertices, so a turn shows even in a shape that is symmetric.
std::optional<Pose> pose_in_frame(const Polygon& shape, const Polygon& seen) {
  if (shape.size() != seen.size()) return std::nullopt;
  return fit_in_order(shape, seen).pose;
}

/// From how things jitter before the bird arrives. A wide view has coarse pixels.
double noise_in(std::span<const Scene> frames) {
  constexpr double kUsualNoiseU = 0.055;
  constexpr std::size_t kFramesCompared = 5;
  /// The median distance between two looks, in standard errors.
  constexpr double kMedianInErrors = 1.8;
  std::vector<double> shifts_u{0};
  for (std::size_t frame = 1; frame < std::min(frames.size(), kFramesCompared); ++frame) {
    for (const SceneObject& object : frames[frame].objects) {
      const auto last = std::ranges::find(frames[frame - 1].objects, object.id, &SceneObject::id);
      if (object.type.category >= Category::platform && object.type.category < Category::bird &&
          last != frames[frame - 1].objects.end())
        shifts_u.push_back((middle_of(object.outline) - middle_of(last->outline)).length());
    }
  }
  std::ranges::sort(shifts_u);
  return std::max(kUsualNoiseU, shifts_u[shifts_u.size() / 2] / kMedianInErrors);
}

}  // namespace

Film::Film(const Aftermath& aftermath, const Rules& told)
    : frames(aftermath.frames.first(std::min(aftermath.frames.size(), kMostFramesRead))),
      noise_u(noise_in(frames)) {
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

bool Film::has_moving_platform(const Scene& before) const {
  constexpr double kMostErrors = 6;
  std::map<SceneId, Point> places;
  for (const SceneObject* platform : before.all(Category::platform))
    places[platform->id] = middle_of(platform->outline);
  return std::ranges::any_of(frames, [&](const Scene& frame) {
    return std::ranges::any_of(frame.objects, [&](const SceneObject& object) {
      const auto place = places.find(object.id);
      return place != places.end() &&
             (middle_of(object.outline) - place->second).length() > kMostErrors * noise_u;
    });
  });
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
