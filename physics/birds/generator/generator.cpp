#include "physics/birds/generator/generator.h"

#include <algorithm>
#include <map>

#include "physics/birds/generator/site.h"
#include "physics/birds/world.h"
#include "support/budget.h"
#include "support/hash.h"

namespace skua::birds {
namespace {

constexpr Point kSlingshot{-8, -2.5};
constexpr double kNearestX = -3.5;
constexpr double kFarthestX = 9.5;
constexpr double kHighestY = 5;
constexpr double kShelfU = 0.3;
constexpr double kNarrowestPlotU = 1.9;

/// One try at a level.
class Draft {
 public:
  Draft(const GeneratorOptions& options, const Rules& rules, Random& random)
      : options_(options),
        rules_(rules),
        random_(random),
        level_{.width = 2, .birds = {}, .slingshot = kSlingshot, .objects = {}},
        site_(level_, rules, options.difficulty, random) {
    level_.camera = rules.name == phyq_rules().name ? kPhyqCamera : Camera{};
    level_.has_score = rules.name != original_rules().name;
  }

  /// Empty if there was no room for a pig.
  std::optional<Level> make() {
    const std::size_t size = index(options_.size);
    double x = kNearestX + random_.between(0, 6.0 - 2.5 * static_cast<double>(size));
    for (std::size_t plots = 1 + size + random_.below(2); plots > 0 && x + kNarrowestPlotU < kFarthestX;
         --plots)
      x = add_plot(x) + random_.between(0.3, 1.2);
    const int pigs = add_pigs(static_cast<int>(1 + size + random_.below(2 + size)));
    if (pigs == 0) return std::nullopt;
    for (int i = 0; i < 2; ++i) {
      if (random_.chance(0.25)) occupy({Category::tnt}, true);
    }
    const int birds = std::clamp(pigs + 1 - static_cast<int>(options_.difficulty), 1, 6);
    for (int i = 0; i < birds; ++i)
      level_.birds.push_back(static_cast<BirdKind>(random_.below(kBirdNames.size())));
    return level_;
  }

 private:
  /// Returns where the plot ends.
  double add_plot(double left) {
    const auto size = static_cast<double>(options_.size);
    const double ground_y = rules_.world.ground_y;
    const double hill_u = random_.chance(0.35) && left + 3.5 < kFarthestX ? random_.between(0.5, 1.4) : 0;
    if (hill_u > 0) site_.add_ramp({left, ground_y}, {left + hill_u, ground_y + hill_u});
    left += hill_u;
    const double right = std::min(kFarthestX, left + random_.between(kNarrowestPlotU, 3.6 + size * 0.7));
    if (hill_u > 0) site_.add_platform({{left, ground_y - hill_u}, {right + 0.1, ground_y + hill_u}});
    const double floor_y = ground_y + hill_u;
    const double top =
        site_.build({{left + 0.05, floor_y}, {right, floor_y + random_.between(2.2, 3.6 + size)}});

    // A floating platform carries a structure of its own, and shelters the one below.
    constexpr std::array kShelfChances = {0.15, 0.35, 0.6};
    const double shelf_y = top + random_.between(0.7, 1.3);
    if (shelf_y + 1 > kHighestY || !random_.chance(kShelfChances[index(options_.difficulty)])) return right;
    site_.add_platform({{left, shelf_y}, {right + 0.1, shelf_y + kShelfU}});
    if (shelf_y + 2.6 < kHighestY && random_.chance(0.4 + 0.25 * size))
      site_.build({{left + 0.05, shelf_y + kShelfU}, {right, std::min(kHighestY, shelf_y + 3.4)}});
    return right;
  }

  /// Under the envelope of all full-power arcs, with some room to spare.
  bool is_in_range(Point point) const {
    const Point offset = point - kSlingshot - rules_.launch.pivot;
    const double reach_u =
        std::pow(rules_.launch.speed_u_per_s, 2) / rules_.bird_gravity_u_per_s2(BirdKind::red);
    return offset.length() + offset.y < 0.92 * reach_u;
  }

  bool occupy(const ObjectType& type, bool sheltered) {
    const Box size = site_.size_of(type);
    std::vector<Spot>& spots = site_.spots;
    std::vector<std::size_t> fitting;
    for (std::size_t i = 0; i < spots.size(); ++i) {
      const Spot& spot = spots[i];
      if (spot.is_sheltered == sheltered && spot.width_u > size.width() + 0.06 &&
          spot.height_u > size.height() + 0.04 && is_in_range(spot.floor))
        fitting.push_back(i);
    }
    if (fitting.empty()) return false;
    const auto chosen = spots.begin() + static_cast<std::ptrdiff_t>(fitting[random_.below(fitting.size())]);
    site_.stand(type, chosen->floor);
    spots.erase(chosen);
    return true;
  }

  int add_pigs(int wanted) {
    constexpr std::array kShelteredShares = {0.4, 0.7, 0.95};
    int pigs = 0;
    for (int i = 0; i < wanted; ++i) {
      const bool sheltered = random_.chance(kShelteredShares[index(options_.difficulty)]);
      const PigSize size =
          random_.one_of({PigSize::small, PigSize::small, PigSize::small, PigSize::medium, PigSize::big});
      const ObjectType small{Category::pig};
      if (occupy({.category = Category::pig, .pig = size}, sheltered) || occupy(small, sheltered) ||
          occupy(small, !sheltered))
        ++pigs;
    }
    return pigs;
  }

  const GeneratorOptions& options_;
  const Rules& rules_;
  Random& random_;
  Level level_;
  Site site_;
};

}  // namespace

Level generate_level(const GeneratorOptions& options, const Rules& rules, std::size_t number,
                     const std::stop_token& stop) {
  constexpr int kMostDrafts = 1000;
  constexpr double kLargestSagU = 0.05;
  Random random(mix_hash(mix_hash(1, options.seed), number));
  for (int draft = 0; draft < kMostDrafts; ++draft) {
    throw_if_requested(stop);
    const std::optional<Level> level = Draft(options, rules, random).make();
    if (!level || infer_rules(*level).name != rules.name) continue;
    const Standing standing = leave_alone(*level, rules);
    if (standing.pigs_lost + standing.others_lost == 0 && standing.largest_move_u < kLargestSagU &&
        (!options.keep || options.keep(*level)))
      return *level;
  }
  throw std::runtime_error("none of a thousand levels passed the test");
}

Standing leave_alone(const Level& level, const Rules& rules) {
  constexpr double kStandingS = 5;
  World world(level, rules);
  const std::vector<Sprite> before = world.sprites();
  while (world.time_s() < kStandingS && !world.is_stable()) world.step();
  std::map<SceneId, Point> after;
  for (const Sprite& sprite : world.sprites()) after[sprite.id] = sprite.pose.position;
  Standing standing;
  for (const Sprite& sprite : before) {
    if (after.contains(sprite.id)) {
      standing.largest_move_u =
          std::max(standing.largest_move_u, (after[sprite.id] - sprite.pose.position).length());
    } else {
      ++(sprite.type.category == Category::pig ? standing.pigs_lost : standing.others_lost);
    }
  }
  return standing;
}

}  // namespace skua::birds
