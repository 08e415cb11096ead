#include "agent/birds/skua/structure.h"

#include <algorithm>
#include <numeric>

#include "support/ranges.h"

namespace skua::birds {
namespace {

using Item = Survey::Item;

constexpr double kLoadShare = 0.4;
constexpr double kStabilityFactor = 0.6;
constexpr double kShareToSupport = 0.6;
constexpr double kShareToLoad = 0.4;
constexpr double kShareToSide = 0.7;
constexpr double kSpareSupportDependence = 0.6;
constexpr double kSureFallChance = 0.6;
/// How far beyond its own edge a block may land, for each unit that it falls.
constexpr double kForwardSpread = 0.9;
constexpr double kPigStability = 1.5;
constexpr double kBackwardSpread = 0.2;
constexpr std::size_t kMostFallsOnOne = 10;

/// The chance that a fall or a falling block kills it.
double frailty(const Item& item, const Rules& rules) {
  constexpr double kUsualHitUPerS = 3;
  if (item.is(Category::block)) return 1;
  const BodyRules body = rules.body_of(item.type);
  const double damage = kUsualHitUPerS * rules.damage_per_speed(0.5);
  return std::min(1.0, 0.4 + 0.5 * damage / (body.life + body.defence));
}

}  // namespace

Structure::Structure(const Survey& survey, const Rules& rules)
    : survey_(survey), rules_(rules), loads_(survey.items.size()) {
  for (const Item& item : survey.items)
    masses_.push_back(item.type.can_move() ? rules.body_of(item.type).mass : 0);
  add_loads();
  for (const Item& item : survey.items) {
    if (!item.type.can_move()) continue;
    add_neighbours(item);
    add_falls_on(item);
  }
}

std::size_t Structure::place_of(const Item& item) const {
  return static_cast<std::size_t>(&item - survey_.items.data());
}

void Structure::add_loads() {
  std::vector<std::size_t> top_down(survey_.items.size());
  std::iota(top_down.begin(), top_down.end(), 0);
  std::ranges::stable_sort(top_down, std::greater<>(),
                           [&](std::size_t i) { return survey_.items[i].box.low.y; });
  for (const std::size_t i : top_down) {
    const std::vector<const Item*>& supports = survey_.items[i].supports;
    for (const Item* support : supports)
      loads_[place_of(*support)] += (masses_[i] + loads_[i]) / static_cast<double>(supports.size());
  }
}

double Structure::heft(const Item& item) const {
  return masses_[place_of(item)] + kLoadShare * loads_[place_of(item)];
}

// To topple, a block's centre has to rise over its corner.
double Structure::stability(const Item& item) const {
  if (!item.is(Category::block)) return kPigStability * heft(item) / frailty(item, rules_);
  const double rise_u =
      item.is_round() ? 0.02 : ((item.box.high - item.box.low).length() - item.box.height()) / 2;
  return kStabilityFactor * heft(item) * (0.3 + std::sqrt(2 * rules_.world.gravity_u_per_s2 * rise_u));
}

void Structure::add_neighbours(const Item& item) {
  const auto holds_up = [](const Item& lower, const Item& upper) {
    return std::ranges::count(upper.supports, &lower) > 0;
  };
  for (const Item* other : item.neighbours) {
    if (!other->type.can_move()) continue;
    if (holds_up(*other, item)) {
      const auto others_reach = [&](double side) {
        return std::ranges::any_of(item.supports, [&](const Item* support) {
          return support != other &&
                 side * ((side < 0 ? support->box.low : support->box.high).x - item.centre().x) > 0;
        });
      };
      const bool is_spare = item.is_on_ground || (others_reach(-1) && others_reach(1));
      dependences.push_back(
          {&item, other, frailty(item, rules_) * (is_spare ? kSpareSupportDependence : 0.95)});
      jostles.push_back(
          {&item, other, kShareToSupport / std::sqrt(static_cast<double>(item.supports.size()))});
    } else if (holds_up(item, *other)) {
      jostles.push_back({&item, other, kShareToLoad * std::min(1.0, heft(*other) / heft(item))});
    } else if (other->centre().x > item.centre().x) {
      jostles.push_back({&item, other, kShareToSide});
    }
  }
}

bool Structure::is_shielded(Point from, Point to) const {
  const Polygon line{from, to};
  const Box span = bounds_of(line).grown(1e-3);
  return std::ranges::any_of(survey_.items, [&](const Item& item) {
    return item.is(Category::platform) && item.box.overlaps(span) && separation(line, item.hull).gap_u < 0;
  });
}

// Shots come from the left, so things mostly fall to the right.
void Structure::add_falls_on(const Item& victim) {
  std::vector<Link> threats;
  for (const Item& block : survey_.items) {
    const double height_u = block.box.high.y - victim.box.high.y;
    if (!block.is(Category::block) || height_u < 0.15 || std::ranges::count(victim.supports, &block) > 0)
      continue;
    const double ahead_u = victim.box.low.x - block.box.high.x;
    const double behind_u = block.box.low.x - victim.box.high.x;
    const double miss =
        std::max({0.0, ahead_u / kForwardSpread, behind_u / kBackwardSpread}) / (height_u + 0.5);
    double chance = kSureFallChance * (1 - miss) * frailty(victim, rules_);
    // A block only knocks over a block of the next pile.
    if (victim.is(Category::block))
      chance *= ahead_u > 0 ? std::min(1.0, heft(block) / stability(victim)) : 0;
    if (chance > 0.15 && !is_shielded({block.centre().x, block.box.high.y}, victim.centre()))
      threats.push_back({&block, &victim, chance});
  }
  std::ranges::stable_sort(threats, std::greater<>(), &Link::strength);
  threats.resize(std::min(threats.size(), victim.is(Category::block) ? 2 : kMostFallsOnOne));
  falls.insert(falls.end(), threats.begin(), threats.end());
}

std::vector<const Item*> cover_in(const Survey& survey, double bird_radius_u) {
  constexpr int kStepDeg = 1;
  std::vector<const Item*> cover;
  for (const Item* pig : survey.all(Category::pig)) {
    const Box target = pig->box.grown(bird_radius_u / 2);
    for (const double power : {1.0, 0.9, 0.8}) {
      for (int angle_deg = -10; angle_deg < 85; angle_deg += kStepDeg) {
        const Shot shot{1.0 * angle_deg, std::nullopt, power};
        const double y = survey.ballistics.position(shot, survey.ballistics.time_to(shot, pig->centre().x)).y;
        if (y < target.low.y || y > target.high.y) continue;
        std::vector<const Item*> met;
        for (const Survey::Encounter& each : survey.along(shot, bird_radius_u / 2)) {
          if (each.item == pig || each.place.x > pig->centre().x) break;
          if (!each.item->is(Category::pig)) met.push_back(each.item);
        }
        if (std::ranges::all_of(met, &ObjectType::can_move, &Item::type)) append(cover, met);
      }
    }
  }
  sort_unique(cover);
  return cover;
}

}  // namespace skua::birds
