#include "agent/birds/baselines/strategies.h"

#include <algorithm>
#include <set>

namespace skua::birds {
namespace {

using Item = Survey::Item;
using Best = Strategies::Best;
/// By bird (red, blue, yellow, black, white), and then by material (wood, stone, ice).
using ByBird = std::array<std::array<double, 3>, 5>;

constexpr ByBird kCosts = {
    {{500, 1400, 1200}, {300, 3300, 100}, {600, 4200, 1400}, {3600, 1450, 2000}, {2600, 4000, 1500}}};
constexpr ByBird kBreaking = {{{1400, 500, 1000}, {200, 100, 550}, {1000, 300, 700}, {1000, 700, 1100}, {}}};
constexpr ByBird kToppling = {{{1500, 850, 900}, {500, 300, 100}, {750, 1050, 300}, {700, 900, 500}, {}}};
constexpr ByBird kPassing = {{{0.8, 0.7, 0.9}, {0.8, 0.6, 0.95}, {0.9, 0.8, 0.95}, {0.85, 0.7, 0.8}, {}}};
constexpr std::array<double, 5> kRadiiPx = {6, 4, 7, 8, 13};
constexpr double kPigValue = 5000;
constexpr double kLeastBuildingUtility = 1000;
/// Wide enough for outlines with noise.
constexpr double kContactGapU = 3 / Strategies::kPxPerU;

double of(const ByBird& table, BirdKind bird, const Item& block) {
  return table[index(bird)][index(block.type.material)];
}

double distance_px(Point a, Point b) {
  return (a - b).length() * Strategies::kPxPerU;
}

void offer(Best& best, Strategies::Proposal proposal, double utility) {
  proposal.utility = utility;
  if (!best || utility > best->utility) best = proposal;
}

enum class Build { pyramid, rectangle, tower };

/// `depth` is 0 at the top of the building and 1 at its foot.
double height_weight(Build build, double depth) {
  constexpr std::array kDepths = {0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0};
  constexpr std::array<std::array<double, kDepths.size()>, 3> kWeights = {
      {{0.5, 0.6, 0.6, 0.6, 0.6, 0.65, 0.7, 0.75, 0.8, 0.9, 0.95, 0.5},
       {0.8, 1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.6, 0.7, 0.9, 0.9, 0.5},
       {0.6, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.6, 0.75, 0.8, 0.85, 0.5}}};
  const auto next = static_cast<std::size_t>(std::lower_bound(kDepths.begin() + 1, kDepths.end() - 1, depth) -
                                             kDepths.begin());
  return std::lerp(kWeights[index(build)][next - 1], kWeights[index(build)][next],
                   (depth - kDepths[next - 1]) / (kDepths[next] - kDepths[next - 1]));
}

// The descriptions name the three builds without defining them, so these proportions are ours.
Build build_of(const Box& building, std::span<const Item* const> blocks) {
  if (building.height() > 1.5 * building.width()) return Build::tower;
  Polygon top;
  for (const Item* block : blocks) {
    if (block->box.high.y > building.high.y - building.height() / 4)
      top.insert(top.end(), {block->box.low, block->box.high});
  }
  return bounds_of(top).width() < building.width() / 2 ? Build::pyramid : Build::rectangle;
}

bool is_straight(const Item& block) {
  const auto [shorter, longer] = std::minmax({block.box.width(), block.box.height()});
  return block.type.shape < BlockShape::square_hole && longer > 1.5 * shorter &&
         signed_area(block.hull) > 0.7 * shorter * longer;
}

}  // namespace

Strategies::Strategies(const Scene& scene, const Rules& rules)
    : survey(scene, rules, kContactGapU), birds(bird_queue(scene)) {}

std::vector<Strategies::Approach> Strategies::approaches(const Item& target, Point point) const {
  const double radius_px = kRadiiPx[index(bird())];
  std::vector<Approach> found;
  for (const Shot& shot : survey.ballistics.shots_through(point)) {
    Approach approach{{shot, 0, point, point, target.is(Category::tnt)}, {}};
    const double arrival_s = survey.ballistics.time_to(shot, point.x);
    bool has_arrived = false;
    bool is_barred = false;
    for (const auto& [item, place, time_s] : survey.along(shot, radius_px / kPxPerU)) {
      has_arrived |= item == &target || time_s > arrival_s;
      if (item->is(Category::platform)) {
        is_barred = !has_arrived;
        break;
      }
      if (item->is(Category::pig) && item != &target) ++approach.pigs_on_path;
      if (has_arrived || !item->is(Category::block)) continue;
      if (approach.blocks_in_way.empty()) approach.proposal.first_obstacle = place;
      approach.blocks_in_way.push_back(item);
      approach.cost +=
          (1 + std::pow(std::max(0.0, distance_px(place, target.centre()) - radius_px), 1.4) / 400) *
          of(kCosts, bird(), *item);
    }
    if (shot.angle_deg > 50) approach.cost *= 1.2;
    if (!is_barred) found.push_back(std::move(approach));
  }
  return found;
}

bool Strategies::suits_present_bird(const Approach& approach) const {
  return approach.blocks_in_way.empty() || std::ranges::none_of(birds, [&](BirdKind waiting) {
           return of(kCosts, waiting, *approach.blocks_in_way.front()) <
                  of(kCosts, bird(), *approach.blocks_in_way.front());
         });
}

Best Strategies::destroy_pigs() const {
  constexpr double kGoodArcMargin = 500;
  const double radius_u = kRadiiPx[index(bird())] / kPxPerU;
  Best best;
  Best best_suited;
  for (const Item* pig : survey.all(Category::pig)) {
    for (const Point side : {Point{0, 0}, {-1, 0}, {1, 0}, {0, 1}, {0, -1}}) {
      for (const Approach& approach : approaches(*pig, pig->centre() + side * radius_u)) {
        const double utility = kPigValue * (1 + approach.pigs_on_path) - approach.cost;
        offer(best, approach.proposal, utility);
        if (suits_present_bird(approach)) offer(best_suited, approach.proposal, utility);
      }
    }
  }
  return best_suited && best_suited->utility > best->utility - kGoodArcMargin ? best_suited : best;
}

double Strategies::blast_value(const Item& tnt) const {
  constexpr std::array<double, 3> kBlockValues = {100, 400, 50};
  double value = 0;
  for (const Item& item : survey.items) {
    const auto within = [&](double reach_px) {
      return std::max(0.0, reach_px - distance_px(item.centre(), tnt.centre())) / 100;
    };
    if (item.is(Category::block)) value += within(60) * kBlockValues[index(item.type.material)];
    if (item.is(Category::pig)) value += within(110) * 3700;
    if (item.is(Category::tnt) && &item != &tnt) value += within(50) * 2500;
  }
  return value;
}

Best Strategies::blow_up_tnt() const {
  Best best;
  for (const Item* tnt : survey.all(Category::tnt)) {
    const Box reach = Box{tnt->centre(), tnt->centre()}.grown(90 / kPxPerU);
    if (std::ranges::none_of(survey.all(Category::pig), [&](const Item* pig) {
          return reach.overlaps({pig->centre(), pig->centre()});
        }))
      continue;
    for (const Approach& approach : approaches(*tnt, tnt->centre()))
      offer(best, approach.proposal,
            blast_value(*tnt) + kPigValue * approach.pigs_on_path - 1.2 * approach.cost);
  }
  return best;
}

Best Strategies::roll_round_blocks() const {
  Best best;
  for (const Item& round : survey.items) {
    if (!round.is_round() || bird() == BirdKind::white ||
        (bird() == BirdKind::blue && round.type.material == Material::stone))
      continue;
    double utility = 0;
    for (const Item* pig : survey.all(Category::pig)) {
      if (pig->box.high.y < round.centre().y)
        utility += kPigValue * (1 + std::pow(distance_px(pig->centre(), round.centre()), 1.4) / 2000);
    }
    std::vector<const Item*> targets{&round};
    std::ranges::copy_if(round.neighbours, std::back_inserter(targets), [&](const Item* holder) {
      return holder->is(Category::block) && holder->type.material != Material::stone &&
             std::ranges::count(round.supports, holder) == 0;
    });
    for (const Item* target : targets) {
      for (const Approach& approach : approaches(*target, target->centre())) {
        if (utility > 0 && approach.blocks_in_way.empty()) offer(best, approach.proposal, utility);
      }
    }
  }
  return best;
}

std::vector<std::vector<const Item*>> Strategies::buildings() const {
  std::vector<std::vector<const Item*>> groups;
  std::set<const Item*> seen;
  for (const Item* first : survey.all(Category::block)) {
    if (!seen.insert(first).second) continue;
    std::vector<const Item*> group{first};
    for (std::size_t i = 0; i < group.size(); ++i) {
      for (const Item* next : group[i]->neighbours) {
        if (next->is(Category::block) && seen.insert(next).second) group.push_back(next);
      }
    }
    if (group.size() >= 3) groups.push_back(std::move(group));
  }
  return groups;
}

double Strategies::wrecking_value(const Item& target, const Box& building,
                                  std::span<const Item* const> blocks) const {
  const Build build = build_of(building, blocks);
  const double depth = (building.high.y - target.centre().y) / building.height();
  const bool topples = build != Build::pyramid && depth < (build == Build::tower ? 0.7 : 0.5);
  return height_weight(build, depth) * of(topples ? kToppling : kBreaking, bird(), target);
}

namespace {

/// How many pigs a hit on the target is expected to kill.
double pigs_at_stake(const Survey& survey, const Item& target, const Box& building) {
  constexpr double kNearU = 1.5;
  double pigs = 0;
  for (const Item* pig : survey.all(Category::pig)) {
    const double below_u = target.centre().y - pig->centre().y;
    if (building.grown(0.1).overlaps(pig->box)) {
      pigs += below_u <= 0 ? 0.7 : below_u < kNearU ? 0.6 - 0.2 * below_u / kNearU : 0.15;
    } else if (building.grown(kNearU).overlaps(pig->box)) {
      pigs += 0.15;
    }
  }
  return pigs;
}

}  // namespace

Best Strategies::wreck_building() const {
  if (bird() == BirdKind::white) return std::nullopt;
  // By whether the target has two supports, which is preferred.
  std::array<Best, 2> best;
  for (const std::vector<const Item*>& blocks : buildings()) {
    Polygon corners;
    for (const Item* block : blocks) corners.insert(corners.end(), {block->box.low, block->box.high});
    const Box building = bounds_of(corners);
    for (const Item* target : blocks) {
      const double pigs = pigs_at_stake(survey, *target, building);
      if (pigs == 0 || !is_straight(*target)) continue;
      for (const Approach& approach : approaches(*target, target->centre())) {
        double value = wrecking_value(*target, building, blocks);
        for (const Item* obstacle : approach.blocks_in_way) value *= of(kPassing, bird(), *obstacle);
        if (approach.blocks_in_way.size() <= 2)
          offer(best.at(target->supports.size() >= 2 ? 1 : 0), approach.proposal, value + kPigValue * pigs);
      }
    }
  }
  std::ranges::for_each(best, [](Best& each) {
    if (each && each->utility < kLeastBuildingUtility) each.reset();
  });
  return best[1] ? best[1] : best[0];
}

// The published utility, 20 for each object, is a placeholder that could never win. Here each counts as much
// as breaking a block does.
Best Strategies::penetrate(bool is_first_shot) const {
  constexpr double kValuePerObject = 500;
  if (bird() == BirdKind::red || bird() == BirdKind::white) return std::nullopt;
  const auto is_breakable = [&](const Item& item) {
    if (!item.is(Category::block)) return !item.is(Category::platform);
    return bird() == BirdKind::black ||
           item.type.material == (bird() == BirdKind::blue ? Material::ice : Material::wood);
  };
  const std::vector<const Item*> blocks = survey.all(Category::block);
  const double least_run = (is_first_shot ? 0.15 : 0.25) * static_cast<double>(blocks.size());
  Best best;
  for (const Item* target : blocks) {
    for (const Approach& approach :
         is_breakable(*target) ? approaches(*target, target->centre()) : std::vector<Approach>{}) {
      double run = 0;
      bool reaches_target = false;
      for (const Survey::Encounter& encounter :
           survey.along(approach.proposal.shot, kRadiiPx[index(bird())] / kPxPerU)) {
        if (!is_breakable(*encounter.item)) break;
        reaches_target |= encounter.item == target;
        run += encounter.item->is(Category::block) ? 1 : 2;
      }
      if (reaches_target && run > least_run) offer(best, approach.proposal, kValuePerObject * run);
    }
  }
  return best;
}

}  // namespace skua::birds
