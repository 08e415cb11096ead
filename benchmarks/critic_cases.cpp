// Prints the cases that train_critic.py learns from, as CSV: for each plan and pig, the critic's clues, and
// whether the pig died. It varies each level's slingshot, birds and noise by the seed, and with an odd seed
// its physics.
//
//   critic_cases SEED LEVEL...

#include <algorithm>

#include <fmt/format.h>

#include "agent/birds/beliefs/looking.h"
#include "agent/birds/beliefs/stages.h"
#include "agent/birds/rehearsal.h"
#include "agent/birds/skua/clues.h"
#include "agent/birds/skua/critic.h"
#include "physics/birds/view/observation.h"
#include "support/ranges.h"

namespace {

using namespace skua;
using namespace skua::birds;

constexpr int kMostShots = 3;
constexpr std::size_t kManyLooks = 12;
/// More scenes teach more than more plans in each. Some are the most promising, and the others are drawn.
constexpr std::size_t kBestPlans = 18;
constexpr std::size_t kDrawnPlans = 18;
/// The game goes on with one of the best few plans.
constexpr std::size_t kPlansToPlay = 4;

void vary(Level& level, Random& random) {
  level.slingshot = level.slingshot + Point{random.between(-1.5, 1.5), random.between(-0.4, 0.4)};
  if (random.chance(0.85)) return;
  for (BirdKind& bird : level.birds) bird = static_cast<BirdKind>(random.below(kBirdNames.size()));
}

Perturbation draw_factors(Random& random) {
  const auto factor = [&](double spread) { return random.between(1 - spread, 1 + spread); };
  return {factor(0.2), 1, factor(0.6), factor(0.6), factor(0.6), factor(0.6)};
}

/// A rebuilt world numbers its objects afresh, so a pig is found by its place.
SceneId pig_nearest(const SceneObject& seen, const Scene& scene) {
  return std::ranges::min(scene.all(Category::pig), {},
                          [&](const SceneObject* pig) {
                            return (middle_of(pig->outline) - middle_of(seen.outline)).length();
                          })
      ->id;
}

void print_case(const std::string& key, bool has_died, const Clues& clues) {
  static bool has_heading = false;
  if (!std::exchange(has_heading, true)) {
    fmt::print("level,seed,shot,plan,died");
    for (const Clue& clue : clues) fmt::print(",{}", clue.name);
    fmt::print("\n");
  }
  fmt::print("{},{:d}", key, has_died);
  for (const Clue& clue : clues) fmt::print(",{:.4g}", clue.value);
  fmt::print("\n");
}

void print_cases(const std::string& path, std::uint64_t seed) {
  const std::size_t number = std::hash<std::string>()(std::filesystem::path(path).filename());
  Random random(number + seed);
  Level level = read_level(*load_source(path));
  const Rules rules = perturbed(infer_rules(level), seed % 2 == 1 ? draw_factors(random) : Perturbation{});
  vary(level, random);
  const Theory theory;
  const ContactBeliefs contacts({});
  const Observation observation = random.chance(0.85) ? Observation::noisy : Observation::exact;
  Game game(level, rules);
  for (int shot = 0; shot < kMostShots && !game.is_over() && game.world().birds_left() > 0; ++shot) {
    const Scene scene = game.world().scene();
    // After a shot, and in a level that it has seen before, the agent has had many looks.
    const std::size_t looks = shot > 0 || random.chance(0.4) ? kManyLooks : 1;
    const auto look = [&] { return observe(scene, level.camera.value_or(Camera{}), observation, random); };
    const Stages seen(mean_of_looks(looks, look), rules, theory, contacts, 0);
    const detailed::Setting setting{.scene = seen.view(),
                                    .rules = seen.view_rules(),
                                    .influences = seen.view_influences(),
                                    .roughness = seen.roughness()};
    const Budget budget;
    const Prospector prospector(setting, ProblemForm::any_harm, budget);
    const std::vector<Proposal> ranked = prospector.shots_after(prospector.start(), {}, false, 1);
    if (ranked.empty()) return;
    std::vector<std::size_t> plans = shortlist(ranked, kBestPlans);
    const std::size_t played = plans[random.below(std::min(kPlansToPlay, plans.size()))];
    for (std::size_t i = 0; i < kDrawnPlans; ++i)
      plans.push_back(
          static_cast<std::size_t>(std::pow(random.between(0, 1), 2) * static_cast<double>(ranked.size())));
    sort_unique(plans);
    Stages truth(scene, rules, theory, contacts, 0);
    const Scene before = truth.drawn(0).scene();
    const std::vector<const SceneObject*> pigs = seen.view().all(Category::pig);
    if (before.all(Category::pig).size() != pigs.size()) return;
    for (const std::size_t plan : plans) {
      const Rehearsal rehearsal{&truth.drawn(0), ranked[plan].shot};
      const Scene after = rehearse({&rehearsal, 1}, 1, {})[0].after.scene();
      const std::vector<Clues> clues = prospector.finder().clues_of(ranked[plan], bird_queue(scene).front());
      for (std::size_t i = 0; i < pigs.size(); ++i)
        print_case(fmt::format("{},{},{},{}", number % 1'000'000, seed, shot, plan),
                   std::ranges::count(after.objects, pig_nearest(*pigs[i], before), &SceneObject::id) == 0,
                   clues[i]);
    }
    game.shoot(ranked[played].shot);
  }
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 3) throw std::invalid_argument("give 'SEED LEVEL...'");
  for (int i = 2; i < count; ++i) print_cases(arguments[i], std::stoull(arguments[1]));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
