#include "agent/birds/beliefs/tracking.h"

#include <algorithm>

#include "physics/birds/view/observation.h"
#include "support/parallel.h"

namespace skua::birds {
namespace {

/// Frames after the impact: the bird is followed until its bounces turn to chance, and breakage for longer.
constexpr std::size_t kFramesOfBird = 7;
constexpr std::size_t kFramesOfBreakage = 13;
/// What is left of the noise in a scene that was seen many times.
constexpr double kErrorOfSteadiedU = 0.015;
/// A misfit that the right physics may well have.
constexpr double kUsualMisfit = 3;
constexpr double kDriftOfEvidence = 0.3;

std::ptrdiff_t blocks_lost(const Scene& now, const Scene& before) {
  return std::ssize(before.all(Category::block)) - std::ssize(now.all(Category::block));
}

double misfit_of_film(const World& world, const Aftermath& aftermath, std::size_t impact,
                      const std::stop_token& stop) {
  constexpr double kErrorOfBirdU = 0.05;
  constexpr double kLostU = 3;
  constexpr double kMisfitOfBlock = 2.5;
  const Scene before = world.scene();
  Game game(world, stop);
  game.release(aftermath.shot);
  double misfit = 0;
  for (std::size_t frame = 0; frame < std::min(aftermath.frames.size(), impact + kFramesOfBreakage);
       ++frame) {
    for (std::size_t step = 0; step < kStepsBetweenDots; ++step) game.step();
    if (frame < impact) continue;
    const Scene now = game.world().scene();
    const Scene& seen = aftermath.frames[frame];
    misfit +=
        kMisfitOfBlock * std::min(2.0, std::abs(static_cast<double>(blocks_lost(now, before) -
                                                                    blocks_lost(seen, aftermath.before))));
    const std::optional<Point> bird = flier_in(now, before);
    const std::optional<Point> seen_bird = flier_in(seen, aftermath.before);
    if (frame < impact + kFramesOfBird && seen_bird)
      misfit += std::log1p(
          std::pow(std::min(kLostU, bird ? (*bird - *seen_bird).length() : kLostU) / kErrorOfBirdU, 2));
  }
  return misfit;
}

/// The scene, and others that might have been seen as it was.
std::vector<Scene> likely_scenes(const Scene& scene, bool is_rough, std::uint64_t seed) {
  constexpr std::size_t kObjectsOfSmallScene = 25;
  std::vector<Scene> scenes(!is_rough ? 1 : scene.objects.size() <= kObjectsOfSmallScene ? 4 : 2, scene);
  Random random(seed);
  for (Scene& other : std::span(scenes).subspan(1)) {
    for (SceneObject& object : other.objects) {
      if (object.type.category >= Category::platform && object.type.category < Category::bird)
        object.outline =
            placed(object.outline, {Point{random.normal(), random.normal()} * kErrorOfSteadiedU});
    }
  }
  return scenes;
}

/// Each block and pig of a rebuilt scene, with the id that it has in the scene that was seen.
std::vector<std::pair<SceneId, SceneId>> twins_in(const Scene& rebuilt, const Scene& seen) {
  std::vector<std::pair<SceneId, SceneId>> twins;
  for (const SceneObject& object : rebuilt.objects) {
    if (!object.type.can_move() || object.type.category >= Category::bird) continue;
    const Point middle = middle_of(object.outline);
    const auto twin = std::ranges::min_element(seen.objects, {}, [&](const SceneObject& each) {
      return each.type == object.type ? (middle_of(each.outline) - middle).length() : HUGE_VAL;
    });
    twins.emplace_back(object.id, twin->id);
  }
  return twins;
}

double misfit_of_targets(const Scene& now, const Scene& seen,
                         const std::vector<std::pair<SceneId, SceneId>>& twins) {
  constexpr double kNoiseOfFrameU = 0.1;
  constexpr double kErrorOfTargetU = 0.12;
  constexpr double kAstrayU = 2;
  /// For each thing that is broken in only one of them, and for each by which the counts differ.
  constexpr double kMisfitOfFate = 4;
  constexpr double kMisfitOfCount = 2;
  double misfit = 0;
  int surplus = 0;
  for (const auto& [own_id, seen_id] : twins) {
    const auto own = std::ranges::find(now.objects, own_id, &SceneObject::id);
    const auto twin = std::ranges::find(seen.objects, seen_id, &SceneObject::id);
    const bool is_there = own != now.objects.end();
    if (is_there != (twin != seen.objects.end())) {
      misfit += kMisfitOfFate;
      surplus += is_there ? 1 : -1;
    } else if (is_there) {
      // The corners of its box show a turn too.
      const Box a = bounds_of(own->outline);
      const Box b = bounds_of(twin->outline);
      const double gap_u = ((a.low - b.low).length() + (a.high - b.high).length()) / 2 - kNoiseOfFrameU;
      misfit += std::log1p(std::pow(std::clamp(gap_u, 0.0, kAstrayU) / kErrorOfTargetU, 2));
    }
  }
  return misfit + kMisfitOfCount * std::abs(surplus);
}

/// Each misfit is the mean over the frames.
Straying straying_of(const World& world, const Shot& shot, const Aftermath& aftermath, std::size_t impact,
                     const std::stop_token& stop) {
  constexpr std::size_t kFramesFollowed = 12;
  constexpr double kErrorOfPathU = 0.06;
  constexpr double kAstrayU = 3;
  const Scene before = world.scene();
  const auto twins = twins_in(before, aftermath.before);
  Game game(world, stop);
  game.release(shot);
  Straying straying{};
  for (std::size_t frame = 0; frame < std::min(aftermath.frames.size(), impact + kFramesFollowed); ++frame) {
    for (std::size_t step = 0; step < kStepsBetweenDots; ++step) game.step();
    if (frame < impact) continue;
    const Scene now = game.world().scene();
    straying.of_targets += misfit_of_targets(now, aftermath.frames[frame], twins) / kFramesFollowed;
    const std::optional<Point> bird = flier_in(now, before);
    const std::optional<Point> seen_bird = flier_in(aftermath.frames[frame], aftermath.before);
    if (!bird && !seen_bird) continue;
    const double gap_u = bird && seen_bird ? std::min(kAstrayU, (*bird - *seen_bird).length()) : 1;
    straying.of_bird += std::log1p(std::pow(gap_u / kErrorOfPathU, 2)) / kFramesFollowed;
  }
  return straying;
}

}  // namespace

std::vector<Straying> replay_film(const Aftermath& aftermath, std::size_t impact, Stages& stages,
                                  std::span<const Traits> traits, const AgentOptions& options,
                                  const std::stop_token& stop) {
  /// It stands for the error of the flight.
  constexpr double kErrorOfAimDeg = 0.04;
  std::vector<const World*> worlds;
  for (const Traits& each : traits) worlds.push_back(&stages.make(each, true));
  std::vector<Straying> replays(traits.size());
  run_in_parallel(thread_count(options.threads), worlds.size(), [&](std::size_t i) {
    Shot shot = aftermath.shot;
    shot.angle_deg += kErrorOfAimDeg * (static_cast<double>(i % 3) - 1);
    replays[i] = straying_of(*worlds[i], shot, aftermath, impact, stop);
    replays[i].traits = traits[i];
  });
  return replays;
}

TrackedEvidence track_film(const Aftermath& aftermath, std::size_t impact, const Rules& told,
                           const Theory& theory, const AgentOptions& options, const std::stop_token& stop) {
  constexpr double kWeight = 3;
  constexpr double kMostOfOneFilm = 3;
  const bool is_rough = is_approximate(aftermath.before, told);
  const std::vector<Scene> scenes = likely_scenes(aftermath.before, is_rough, options.seed + impact);
  const auto least_misfit = [&](const Perturbation& change) {
    const ContactBeliefs contacts(change);
    std::vector<double> misfits(scenes.size());
    run_in_parallel(thread_count(options.threads), scenes.size(), [&](std::size_t i) {
      Stages stages(scenes[i], told, theory, contacts, 0);
      misfits[i] = misfit_of_film(is_rough ? stages.drawn(0) : stages.fine(), aftermath, impact, stop);
    });
    return std::ranges::min(misfits);
  };
  const double usual = least_misfit({});
  TrackedEvidence evidence;
  evidence.fill(-kDriftOfEvidence);
  for (std::size_t i = 0; i < evidence.size() && usual > kUsualMisfit; ++i) {
    const auto [trait, factor] = kTrackedChanges[i];
    const double changed = least_misfit(trait == Trait::friction ? Perturbation{.friction = factor}
                                                                 : Perturbation{.strength = factor});
    evidence[i] =
        std::clamp(evidence[i] + kWeight * std::log((usual + kUsualMisfit) / (changed + kUsualMisfit)),
                   -kMostOfOneFilm, kMostOfOneFilm);
  }
  return evidence;
}

}  // namespace skua::birds
