#include "agent/birds/survey.h"

#include <algorithm>

namespace skua::birds {

Survey::Survey(const Scene& scene, const Rules& rules, double contact_gap_u)
    : ballistics(scene, rules), ground_y(scene.ground_y()) {
  constexpr double kSteepestSupport = 0.5;
  for (const SceneObject& object : scene.objects) {
    const Category category = object.type.category;
    const Box box = bounds_of(object.outline);
    if (category < Category::platform || category > Category::tnt || box.high.y <= ground_y) continue;
    Polygon hull = convex_hull(object.outline);
    if (hull.size() < 3) hull = box.grown(1e-3).corners();  // Rounding to pixels can flatten a thin platform.
    items.push_back({.id = object.id,
                     .type = object.type,
                     .hull = std::move(hull),
                     .box = box,
                     .is_on_ground = box.low.y < ground_y + contact_gap_u});
  }
  if (contact_gap_u <= 0) return;
  for (Item& item : items) {
    const Box reach = item.box.grown(contact_gap_u);
    for (const Item& other : items) {
      if (&other == &item || !reach.overlaps(other.box)) continue;
      const auto [gap_u, normal] = separation(other.hull, item.hull);
      if (gap_u > contact_gap_u) continue;
      item.neighbours.push_back(&other);
      if (normal.y > kSteepestSupport && item.type.can_move()) item.supports.push_back(&other);
    }
  }
}

std::vector<const Survey::Item*> Survey::all(Category category) const {
  std::vector<const Item*> found;
  for (const Item& item : items) {
    if (item.is(category)) found.push_back(&item);
  }
  return found;
}

std::vector<Survey::Encounter> Survey::along(const Shot& shot, double radius_u) const {
  constexpr double kSampleS = 0.01;
  constexpr double kLongestFlightS = 20;
  std::vector<Encounter> encounters;
  for (const Item& item : items) {
    const Box reach = item.box.grown(radius_u);
    const double leaves_s = std::min(kLongestFlightS, ballistics.time_to(shot, reach.high.x));
    for (double time_s = std::max(0.0, ballistics.time_to(shot, reach.low.x)); time_s < leaves_s;
         time_s += kSampleS) {
      const Point place = ballistics.position(shot, time_s);
      if (place.y < ground_y) break;
      if (place.y < reach.low.y || place.y > reach.high.y || distance_to_outline(place, item.hull) > radius_u)
        continue;
      encounters.push_back({&item, place, time_s});
      break;
    }
  }
  std::ranges::stable_sort(encounters, {}, &Encounter::time_s);
  return encounters;
}

double pig_worth(const Survey& survey, const Survey::Item& pig, const Rules& rules) {
  constexpr std::array kCoverByMaterial = {0.1, 0.2, 0.06};
  double least_cover = 1;
  for (const double lift_u : {0.0, 0.3}) {
    for (const Shot& shot : survey.ballistics.shots_through(pig.centre() + Point{0, lift_u})) {
      double cover = 0;
      for (const auto& [item, place, time_s] : survey.along(shot, rules.bird_radius_u(BirdKind::red))) {
        if (item == &pig || place.x > pig.centre().x) break;
        if (item->is(Category::platform)) cover += 1;
        if (item->is(Category::block)) cover += kCoverByMaterial[index(item->type.material)];
      }
      least_cover = std::min(least_cover, cover);
    }
  }
  return 1 + least_cover;
}

}  // namespace skua::birds
