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

}  // namespace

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
