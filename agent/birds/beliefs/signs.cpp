#include "agent/birds/beliefs/signs.h"

#include <algorithm>
#include <map>

#include "physics/birds/view/observation.h"

namespace skua::birds {
namespace {

/// Frames after the impact.
constexpr std::array<std::size_t, 3> kSampledFrames{2, 5, 18};
/// More than noise can shift an object between two looks.
constexpr double kLeastMoveU = 0.3;

using Places = std::map<SceneId, Point>;

Places targets_in(const Scene& scene) {
  Places places;
  for (const SceneObject& object : scene.objects) {
    if (object.type.can_move() && object.type.category < Category::bird)
      places[object.id] = middle_of(object.outline);
  }
  return places;
}

struct Havoc {
  double broken = 0;
  Point moved;
};

Havoc havoc_between(const Places& before, const Places& after) {
  Havoc havoc;
  for (const auto& [id, place] : before) {
    if (!after.contains(id)) {
      ++havoc.broken;
    } else if (const Point move = after.at(id) - place; move.length() > kLeastMoveU) {
      havoc.moved = havoc.moved + move * (1 - kLeastMoveU / move.length());
    }
  }
  return havoc;
}

Signs signs_from(const Scene& before, const Scene& at_impact, const std::array<const Scene*, 3>& later) {
  // Roots keep one large collapse from outweighing all else.
  const auto root = [](double value) {
    return std::copysign(std::sqrt(std::abs(value) + 0.25) - 0.5, value);
  };
  const Point start = flier_in(at_impact, before).value_or(Point{});
  const Point soon = flier_in(*later[0], before).value_or(start) - start;
  const Point then = flier_in(*later[1], before).value_or(start) - start;
  const Places targets = targets_in(before);
  const Havoc early = havoc_between(targets, targets_in(*later[1]));
  const Havoc late = havoc_between(targets, targets_in(*later[2]));
  return {soon.x,
          soon.y,
          then.x,
          then.y,
          root(early.broken),
          root(early.moved.x),
          root(early.moved.y),
          root(late.broken),
          root(late.moved.x),
          root(late.moved.y)};
}

}  // namespace

std::optional<Point> flier_in(const Scene& scene, const Scene& before) {
  Polygon places;
  for (const SceneObject* bird : scene.all(Category::bird)) {
    if (std::ranges::count(before.objects, bird->id, &SceneObject::id) == 0)
      places.push_back(middle_of(bird->outline));
  }
  return places.empty() ? std::nullopt : std::optional(middle_of(places));
}

std::optional<std::size_t> impact_frame(const Aftermath& aftermath) {
  std::size_t frame = aftermath.dots.size();
  // The dots end at a tap, so then the impact shows only in what it does.
  const Places targets = targets_in(aftermath.before);
  for (; aftermath.shot.tap_s && frame < aftermath.frames.size(); ++frame) {
    const Havoc havoc = havoc_between(targets, targets_in(aftermath.frames[frame]));
    if (havoc.broken > 0 || havoc.moved.length() > 0) break;
  }
  return frame + kSampledFrames[0] < aftermath.frames.size() ? std::optional(frame) : std::nullopt;
}

Signs signs_of(const Aftermath& aftermath, std::size_t impact) {
  const auto frame = [&](std::size_t later) {
    return impact + later < aftermath.frames.size() ? &aftermath.frames[impact + later] : &aftermath.after;
  };
  return signs_from(aftermath.before, *frame(0),
                    {frame(kSampledFrames[0]), frame(kSampledFrames[1]), frame(kSampledFrames[2])});
}

Signs rehearsed_signs(const World& world, const Shot& shot, std::size_t impact, const std::stop_token& stop) {
  Game game(world, stop);
  game.release(shot);
  std::size_t steps = 0;
  const auto frame = [&](std::size_t later) {
    for (; steps < (impact + later + 1) * kStepsBetweenDots; ++steps) game.step();
    return game.world().scene();
  };
  const std::array scenes{frame(0), frame(kSampledFrames[0]), frame(kSampledFrames[1]),
                          frame(kSampledFrames[2])};
  return signs_from(world.scene(), scenes[0], {&scenes[1], &scenes[2], &scenes[3]});
}

}  // namespace skua::birds
