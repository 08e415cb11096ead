#include "agent/birds/rehearsal.h"

#include <algorithm>
#include <map>
#include <utility>

#include "agent/birds/survey.h"
#include "support/parallel.h"
#include "support/ranges.h"

namespace skua::birds {
namespace {

constexpr double kStillUPerS = 0.2;
/// Longer than the black bird's fuse.
constexpr double kStillForS = 0.7;
constexpr double kLongestTrialS = 20;
/// In a larger level something always comes close to a pig.
constexpr std::size_t kMostWatched = 45;
constexpr double kValuePerPoint = 1e-5;
/// What a pig with no life left would still count for.
constexpr double kWoundedShare = 0.5;

double value_of(const Game& game, int earlier_score) {
  const World& world = game.world();
  const double points = kValuePerPoint * (game.score() - earlier_score);
  if (game.is_won()) return 1 + points;
  const Survey survey(world.scene(), world.rules(), 0);
  const std::vector<Sprite> sprites = world.sprites();
  double value = std::min(points, kWoundedShare);
  for (const Survey::Item* pig : survey.all(Category::pig)) {
    const Sprite& sprite = *std::ranges::find(sprites, pig->id, &Sprite::id);
    value -= pig_worth(survey, *pig, world.rules()) *
             (kWoundedShare + (1 - kWoundedShare) * sprite.life / sprite.full_life);
  }
  return value;
}

/// Whether a bird or an egg may yet meet anything: it is moving, and is not leaving all that there is behind.
bool is_threat(const Motion& flier, const Box& field) {
  const bool is_leaving = (flier.position.x > field.high.x && flier.velocity.x > 0) ||
                          (flier.position.x < field.low.x && flier.velocity.x < 0);
  return flier.velocity.length() > kStillUPerS && !is_leaving;
}

void note_misses(const std::vector<Sprite>& before, const std::vector<Sprite>& now,
                 std::map<SceneId, double>& misses_u) {
  for (const Sprite& mover : now) {
    const auto earlier = std::ranges::find(before, mover.id, &Sprite::id);
    if (earlier == before.end() || (earlier->pose.position - mover.pose.position).length() < 0.05 ||
        mover.type.category == Category::pig)
      continue;
    // A bird outside a wall may be close to a pig, and yet have no chance.
    const double handicap_u = mover.type.category == Category::bird ? 0.5 : 0;
    for (const Sprite& pig : now) {
      if (pig.type.category != Category::pig) continue;
      double& miss_u = misses_u.try_emplace(pig.id, kFarMissU).first->second;
      miss_u = std::min(miss_u, handicap_u + (pig.pose.position - mover.pose.position).length());
    }
  }
}

Trial run_trial(const Rehearsal& rehearsal, const std::stop_token& stop) {
  constexpr int kStepsBetweenLooks = 5;
  constexpr double kBlastReachU = 3;
  Game game(*rehearsal.world, stop);
  const World& world = game.world();
  Polygon corners;
  for (const Sprite& sprite : world.sprites()) {
    if (sprite.type.category >= Category::platform && sprite.type.category < Category::bird)
      append(corners, placed(bounds_of(*sprite.outline).corners(), sprite.pose));
  }
  const Box field = corners.empty() ? Box{} : bounds_of(corners).grown(kBlastReachU);
  while (world.time_s() < rehearsal.world->time_s() + rehearsal.wait_s) game.step();
  std::vector<Sprite> last = world.sprites();
  std::map<SceneId, double> misses_u;
  game.release(rehearsal.shot);
  const double start_s = world.time_s();
  for (double moved_s = start_s, won_s = INFINITY; !game.is_resting();) {
    for (int i = 0; i < kStepsBetweenLooks; ++i) game.step();
    const double now_s = world.time_s();
    if (last.size() <= kMostWatched) {
      const std::vector<Sprite> before = std::exchange(last, world.sprites());
      note_misses(before, last, misses_u);
    }
    if (game.is_won()) won_s = std::min(won_s, now_s);
    if (world.top_speed_u_per_s(World::Among::targets) > kStillUPerS ||
        std::ranges::any_of(world.fliers(), [&](const Motion& flier) { return is_threat(flier, field); }))
      moved_s = now_s;
    if (now_s - moved_s > kStillForS || now_s - won_s > kStillForS || now_s - start_s > kLongestTrialS) break;
  }
  const double value = value_of(game, rehearsal.world->score());
  double miss_u = kFarMissU;
  for (const Sprite& sprite : last) {
    if (misses_u.contains(sprite.id)) miss_u = std::min(miss_u, misses_u[sprite.id]);
  }
  return {std::move(game).take_world(), value, miss_u};
}

}  // namespace

std::vector<Trial> rehearse(std::span<const Rehearsal> rehearsals, unsigned threads,
                            const std::stop_token& stop) {
  std::vector<std::optional<Trial>> results(rehearsals.size());
  run_in_parallel(thread_count(threads), rehearsals.size(),
                  [&](std::size_t i) { results[i] = run_trial(rehearsals[i], stop); });
  std::vector<Trial> trials;
  for (std::optional<Trial>& result : results) trials.push_back(std::move(*result));
  return trials;
}

Shot with_tap(Shot shot, const Scene& scene, const Rules& rules, double variety) {
  const BirdKind kind = bird_queue(scene).at(0);
  if (kind == BirdKind::red) return shot;
  const Survey survey(scene, rules, 0);
  const std::vector<Survey::Encounter> met = survey.along(shot, rules.bird_radius_u(kind));
  const std::vector<const Survey::Item*> pigs = survey.all(Category::pig);
  const auto pig = pigs.at(
      std::min(pigs.size() - 1, static_cast<std::size_t>(variety * static_cast<double>(pigs.size()))));
  const double over_pig_s = survey.ballistics.time_to(shot, pig->centre().x);
  const double contact_s = met.empty() ? over_pig_s : met.front().time_s;
  if (kind == BirdKind::white) {
    shot.tap_s = std::min(over_pig_s, contact_s - 0.06);
  } else if (kind == BirdKind::black) {
    shot.tap_s = contact_s + 0.6 * variety - 0.2;
  } else {
    shot.tap_s = contact_s * (0.95 - 0.8 * (1 - variety) * (1 - variety));
  }
  shot.tap_s = std::clamp(*shot.tap_s, 0.0, kLongestTrialS);
  return shot;
}

}  // namespace skua::birds
