#include "agent/birds/rebuild.h"

#include <algorithm>
#include <span>

#include "agent/birds/aiming.h"
#include "agent/birds/alignment.h"
#include "physics/birds/view/layout.h"
#include "physics/birds/view/shape_fit.h"

namespace skua::birds {
namespace {

constexpr double kExactFitU = 1e-4;
/// About a pixel, and the noise of two objects together.
constexpr double kPixelU = 0.05;
constexpr double kNoiseU = 0.22;
/// Box2D keeps resting bodies this far apart.
constexpr double kRestingGapU = 0.015;

/// A larger level stands on rows of tiles, whose heights are well known from their mean.
constexpr std::size_t kMostReconciled = 60;

/// The standard errors of where an object is seen, and of a platform's length, which is only rounded.
constexpr double kShiftErrorU = 0.05;
constexpr double kSideErrorU = 0.022;
/// How far rounding to pixels takes a vertex from its shape. The mean of several looks fits more closely,
/// which shows how much of the noise is left.
constexpr double kRoundingErrorU = 0.017;
constexpr double kLeastRoughness = 0.3;
constexpr double kFarFromPigsU = 6;

/// Most things are built square, and many platforms are plain tiles. Rounding to pixels hides both, and turns
/// a small thing by several degrees.
void regularise(Placement& object, const Rules& rules) {
  /// Further than this from square, or from a tile's size, is more than rounding.
  constexpr double kMostSlantU = 1.2 * kPixelU;
  constexpr double kMostStretchU = 0.9 * kPixelU;
  if (object.type.category == Category::pig) return;
  const Box box = bounds_of(object.outline(rules));
  const double slant_deg = std::remainder(object.rotation_deg, 90);
  if (std::abs(to_radians(slant_deg)) * std::max(box.width(), box.height()) < kMostSlantU)
    object.rotation_deg = 90 * std::round(object.rotation_deg / 90);
  for (double* scale : {&object.scale.x, &object.scale.y}) {
    if (std::abs(*scale - 1) * rules.world.platform_size_u < kMostStretchU) *scale = 1;
  }
}

Placement fit_platform(Polygon outline, const Rules& rules) {
  if (outline.size() != 4) outline = bounds_of(outline).corners();
  const Point along = (outline[1] - outline[0] + outline[2] - outline[3]) * 0.5;
  const Point across = (outline[3] - outline[0] + outline[2] - outline[1]) * 0.5;
  // Each pair of sides has a say by the square of its length, since rounding turns a short side further.
  const Point turned{across.y, -across.x};
  const Point direction =
      along * along.length() + turned * (along.dot(turned) < 0 ? -1 : 1) * across.length();
  const double angle_rad = std::atan2(direction.y, direction.x);
  const auto scale = [&](Point side) { return std::max(0.02, side.length()) / rules.world.platform_size_u; };
  return {{Category::platform}, middle_of(outline), to_degrees(angle_rad), {scale(along), scale(across)}};
}

/// The slingshot's box is rounded at only two corners. The bird in it has many, whose errors cancel.
Point fit_pivot(const Scene& scene, const Rules& rules) {
  const Point pivot = pivot_in(scene, rules);
  for (const SceneObject* bird : scene.all(Category::bird)) {
    const Polygon& shape = rules.outline_of(bird->type);
    const Point place = middle_of(bird->outline) - middle_of(shape);
    const double distance_u = (place - pivot).length();
    if (bird->outline.size() == shape.size() && distance_u > kExactFitU && distance_u < kPixelU) return place;
  }
  return pivot;
}

class Fitter {
 public:
  Fitter(std::vector<Placement>& objects, const Rules& rules, double ground_y)
      : objects_(objects.begin(),
                 std::ranges::find(objects, Category::haze,
                                   [](const Placement& object) { return object.type.category; })),
        rules_(rules),
        ground_y_(ground_y) {}

  void run(double roughness) {
    align(roughness * kShiftErrorU);
    level_platforms();
    if (objects_.size() <= kMostReconciled) {
      reconcile();
      level_platforms();
    }
    std::vector<Placement*> bottom_up;
    for (Placement& object : objects_) {
      if (object.type.can_move()) {
        bottom_up.push_back(&object);
      } else {
        fixed_.push_back(hull_of(object));
      }
    }
    std::ranges::stable_sort(bottom_up, {},
                             [&](const Placement* object) { return bounds_of(hull_of(*object)).low.y; });
    for (Placement* object : bottom_up) {
      part_from_neighbours(*object);
      lower_onto_support(*object);
      fixed_.push_back(hull_of(*object));
    }
  }

 private:
  Polygon hull_of(const Placement& object) const {
    return convex_hull(placed(object.outline(rules_), object.pose()));
  }

  void align(double error_u) {
    std::vector<Placement*> square;
    std::vector<Aligned> things;
    for (Placement& object : objects_) {
      const bool is_round =
          object.type.category == Category::pig ||
          (object.type.category == Category::block && object.type.shape >= BlockShape::circle);
      if (!is_round && std::abs(std::remainder(object.rotation_deg, 90)) > 1e-6) continue;
      square.push_back(&object);
      things.push_back({bounds_of(hull_of(object)), !object.type.can_move()});
    }
    const std::vector<Point> shifts = aligning_shifts(things, error_u);
    for (std::size_t i = 0; i < square.size(); ++i) square[i]->position = square[i]->position + shifts[i];
  }

  /// A floor is a row of tiles, each seen with its own error.
  void level_platforms() {
    std::vector<std::pair<Placement*, Box>> tiles;
    for (Placement& object : objects_) {
      const Box box = bounds_of(hull_of(object));
      const bool is_tile = std::abs(box.height() - rules_.world.platform_size_u) < 2 * kPixelU;
      if (!object.type.can_move() && is_tile && std::abs(std::remainder(object.rotation_deg, 90)) < 1e-6)
        tiles.emplace_back(&object, box);
    }
    std::ranges::stable_sort(tiles, {}, [](const auto& tile) { return tile.second.low.x; });
    while (!tiles.empty()) {
      double sum_u = 0;
      std::vector<std::pair<Placement*, Box>> row;
      std::erase_if(tiles, [&](const auto& tile) {
        const bool joins =
            row.empty() || (tile.second.low.x < row.back().second.high.x + kNoiseU &&
                            std::abs(tile.second.high.y - sum_u / static_cast<double>(row.size())) < kNoiseU);
        if (joins) {
          row.push_back(tile);
          sum_u += tile.second.high.y;
        }
        return joins;
      });
      for (const auto& [tile, box] : row)
        tile->position.y += sum_u / static_cast<double>(row.size()) - box.high.y;
    }
  }

  /// Each object is seen with its own error. Where two overlap, or one floats above its support, both are as
  /// likely to be wrong, so both give way.
  void reconcile() {
    constexpr int kRounds = 12;
    std::vector<Polygon> hulls;
    for (const Placement& object : objects_) hulls.push_back(hull_of(object));
    for (int round = 0; round < kRounds; ++round) {
      for (std::size_t i = 0; i < objects_.size(); ++i) {
        if (objects_[i].type.can_move()) reconcile_with_neighbours(i, hulls);
      }
    }
  }

  void reconcile_with_neighbours(std::size_t own, std::vector<Polygon>& hulls) {
    const auto move = [&](std::size_t i, Point by) {
      objects_[i].position = objects_[i].position + by;
      for (Point& vertex : hulls[i]) vertex = vertex + by;
    };
    const auto give_way = [&](std::size_t other, Separation between) {
      move(own, between.normal * ((kRestingGapU - between.gap_u) / 2));
      move(other, between.normal * ((between.gap_u - kRestingGapU) / 2));
    };
    const Box box = bounds_of(hulls[own]);
    std::optional<std::pair<std::size_t, Separation>> support;
    for (std::size_t other = 0; other < hulls.size(); ++other) {
      if (other == own || !box.grown(kNoiseU).overlaps(bounds_of(hulls[other]))) continue;
      Separation between = separation(hulls[other], hulls[own]);
      if (between.normal.y > 0.5 && between.gap_u < (support ? support->second.gap_u : kNoiseU))
        support.emplace(other, between);
      // What was built to move has some room above it.
      if (between.normal.y < -0.5 && !objects_[other].type.can_move()) between.gap_u -= kPixelU / 2;
      if (between.normal.y <= 0.5 && between.gap_u < kRestingGapU && between.gap_u > -2 * kNoiseU)
        give_way(other, between);
    }
    const double height_u = box.low.y - ground_y_;
    if (height_u < (support ? support->second.gap_u : kNoiseU)) {
      move(own, {0, kRestingGapU - height_u});
    } else if (support && support->second.gap_u > -2 * kNoiseU) {
      give_way(support->first, support->second);
    }
  }

  void part_from_neighbours(Placement& object) const {
    for (const Polygon& other : fixed_) {
      const Polygon hull = hull_of(object);
      const Box box = bounds_of(hull);
      const Box beside = bounds_of(other);
      if (!box.overlaps(beside) || beside.high.y < box.low.y + std::min(kNoiseU, 0.7 * box.height()))
        continue;
      const auto [gap_u, normal] = separation(other, hull);
      if (gap_u < 0 && gap_u > -kNoiseU && std::abs(normal.x) > 0.9)
        object.position.x += normal.x * (kRestingGapU - gap_u);
    }
  }

  /// From a little above where it was seen, down to the first thing that it meets.
  void lower_onto_support(Placement& object) const {
    constexpr double kStepU = 0.005;
    const Polygon hull = hull_of(object);
    const Box reach = bounds_of(hull).grown(kNoiseU + kPixelU);
    std::vector<const Polygon*> below;
    for (const Polygon& other : fixed_) {
      if (bounds_of(other).overlaps(reach) && bounds_of(other).low.y < bounds_of(hull).low.y)
        below.push_back(&other);
    }
    const auto touches = [&](double lift_u) {
      const Polygon moved = placed(hull, {{0, lift_u}});
      return bounds_of(moved).low.y < ground_y_ + kRestingGapU ||
             std::ranges::any_of(below, [&](const Polygon* other) {
               const auto [gap_u, normal] = separation(*other, moved);
               return gap_u < kRestingGapU && normal.y > 0.3;
             });
    };
    if (touches(kNoiseU)) return;
    for (int steps = 0; steps * kStepU < 2 * kNoiseU; ++steps) {
      if (!touches(kNoiseU - (steps + 1) * kStepU)) continue;
      object.position.y += kNoiseU - (steps + 1) * kStepU;
      return;
    }
  }

  std::span<Placement> objects_;  ///< Without the hazes, which come last.
  const Rules& rules_;
  double ground_y_;
  std::vector<Polygon> fixed_;
};

/// The fit takes things to rest on what is below them, so a level in which they hang is turned upside down
/// for it.
void turn_over(std::vector<Placement>& objects) {
  for (Placement& object : objects) {
    object.position = object.position * -1;
    object.rotation_deg += 180;
  }
}

Placement fit_odd_solid(const SceneObject& object) {
  const Box box = bounds_of(object.outline).grown(kPixelU / 2);
  const Polygon hull = convex_hull(object.outline);
  const Polygon outline = hull.size() < 3 || signed_area(hull) < kPixelU ? box.corners() : hull;
  return {.type = object.type,
          .position = box.centre(),
          .kind = std::make_shared<const Kind>(Kind{.outline = placed(outline, {box.centre() * -1})})};
}

}  // namespace

Sketch sketch_of(const Scene& scene, const Rules& rules) {
  const double ground_length_u = bounds_of(scene.all(Category::ground).at(0)->outline).width();
  const int width =
      std::clamp(static_cast<int>(std::lround(ground_length_u / (2 * rules.world.half_width_u))), 1, 100);
  Sketch sketch{{width, bird_queue(scene), fit_pivot(scene, rules) - rules.launch.pivot, {}}, {}};
  const Layout layout = layout_of(scene);
  double misfit_u2 = 0;
  double weights = 0;
  for (const SceneObject& object : scene.objects) {
    const Category category = object.type.category;
    if (category < Category::platform || category > Category::tnt) continue;
    sketch.ids.push_back(object.id);
    if (category == Category::platform) {
      sketch.level.objects.push_back(object.type.look != nullptr ? fit_odd_solid(object)
                                                                 : fit_platform(object.outline, rules));
      continue;
    }
    const Fit fit = fit_shape(rules.outline_of(object.type), object.outline);
    sketch.is_approximate |= fit.error_u > kExactFitU;
    // Some things may be known better than others, and those near a pig matter most.
    const double weight = static_cast<double>(object.outline.size()) *
                          std::exp(-std::min(kFarFromPigsU, layout.distance_to_pig(fit.pose.position)));
    misfit_u2 += weight * fit.error_u * fit.error_u;
    weights += weight;
    sketch.level.objects.push_back({object.type, fit.pose.position, to_degrees(fit.pose.angle_rad)});
  }
  if (!sketch.is_approximate) return sketch;
  sketch.roughness = std::clamp(std::sqrt(misfit_u2 / weights) / kRoundingErrorU, kLeastRoughness, 1.0);
  for (Placement& object : sketch.level.objects) regularise(object, rules);
  return sketch;
}

Sketch shaken(Sketch sketch, const Rules& rules, Random& random) {
  const double side_error_u = sketch.roughness * kSideErrorU;
  for (Placement& object : sketch.level.objects) {
    if (!sketch.is_approximate || object.type.category == Category::haze) continue;
    object.position =
        object.position + Point{random.normal(), random.normal()} * (sketch.roughness * kShiftErrorU);
    if (object.type.can_move() || object.kind) continue;
    const Box box = bounds_of(object.outline(rules));
    if (std::remainder(object.rotation_deg, 90) != 0)
      object.rotation_deg += to_degrees(random.normal() * side_error_u / (box.high - box.low).length());
    for (double* scale : {&object.scale.x, &object.scale.y}) {
      if (*scale != 1)
        *scale = std::max(*scale / 2, *scale + random.normal() * side_error_u / rules.world.platform_size_u);
    }
  }
  return sketch;
}

World build(Sketch sketch, const Rules& rules) {
  std::vector<Placement>& objects = sketch.level.objects;
  if (sketch.is_approximate) {
    const bool hangs = rules.world.gravity_u_per_s2 < 0;
    if (hangs) turn_over(objects);
    Fitter(objects, rules, hangs ? -INFINITY : rules.world.ground_y).run(sketch.roughness);
    if (hangs) turn_over(objects);
  }
  World world(sketch.level, rules);
  world.bed_in(sketch.is_approximate ? 20 : 1);
  return world;
}

}  // namespace skua::birds
