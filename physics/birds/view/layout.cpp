#include "physics/birds/view/layout.h"

#include <algorithm>

namespace skua::birds {
namespace {

constexpr std::size_t kMostOtherThings = 12;
constexpr double kTwinU = 0.35;
constexpr double kLeastShareOfTwins = 0.6;
/// A thing counts for less by a factor of e at this distance from a pig.
constexpr double kFadingU = 3;

void add_thing(Layout& layout, const ObjectType& type, Point place) {
  if (type.category < Category::platform || type.category > Category::tnt) return;
  (type.category == Category::pig ? layout.pigs : layout.others).push_back({type.label(), place});
}

Layout with_nearest_only(Layout layout) {
  std::ranges::stable_sort(layout.others, {},
                           [&](const Layout::Thing& each) { return layout.distance_to_pig(each.place); });
  layout.others.resize(std::min(layout.others.size(), kMostOtherThings));
  return layout;
}

/// From the thing to its twin, which lies about `shift` away.
std::optional<Point> way_to_twin(const Layout::Thing& thing, Point shift,
                                 const std::vector<Layout::Thing>& others) {
  std::optional<Point> best;
  for (const Layout::Thing& other : others) {
    const Point way = other.place - thing.place;
    if ((way - shift).length() < (best ? (*best - shift).length() : kTwinU) && other.label == thing.label)
      best = way;
  }
  return best;
}

}  // namespace

double Layout::distance_to_pig(Point place) const {
  double nearest_u = INFINITY;
  for (const Thing& pig : pigs) nearest_u = std::min(nearest_u, (pig.place - place).length());
  return nearest_u;
}

Layout layout_of(const Scene& scene) {
  Layout layout;
  for (const SceneObject& object : scene.objects)
    add_thing(layout, object.type, bounds_of(object.outline).centre());
  return with_nearest_only(std::move(layout));
}

Layout layout_of(const Level& level) {
  Layout layout;
  for (const Placement& object : level.objects) add_thing(layout, object.type, object.position);
  return with_nearest_only(std::move(layout));
}

std::optional<Resemblance> resemblance(const Layout& first, const Layout& second) {
  if (first.pigs.empty() || first.pigs.size() != second.pigs.size()) return std::nullopt;
  Point shift;
  for (std::size_t i = 0; i < first.pigs.size(); ++i)
    shift =
        shift + (second.pigs[i].place - first.pigs[i].place) * (1 / static_cast<double>(first.pigs.size()));
  Polygon ways;
  for (const Layout::Thing& pig : first.pigs) {
    const std::optional<Point> way = way_to_twin(pig, shift, second.pigs);
    if (!way) return std::nullopt;
    ways.push_back(*way);
  }
  // Pigs with nothing near them are alike.
  double shared = 0.1;
  double all = shared;
  const auto compare = [&](const Layout& from, const Layout& to, double sense) {
    for (const Layout::Thing& thing : from.others) {
      const double weight = std::exp(-from.distance_to_pig(thing.place) / kFadingU);
      all += weight;
      if (const std::optional<Point> way = way_to_twin(thing, shift * sense, to.others)) {
        shared += weight;
        ways.push_back(*way * sense);
      }
    }
  };
  compare(first, second, 1);
  compare(second, first, -1);
  if (!(shared >= kLeastShareOfTwins * all)) return std::nullopt;
  return Resemblance{middle_of(ways), shared / all};
}

}  // namespace skua::birds
