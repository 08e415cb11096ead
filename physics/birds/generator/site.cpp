#include "physics/birds/generator/site.h"

#include <algorithm>

namespace skua::birds {
namespace {

/// Box2D keeps resting bodies this far apart.
constexpr double kGapU = 0.015;
constexpr double kRampThicknessU = 0.3;

/// Keeps level files readable.
double tidy(double value) {
  return std::round(value * 1e4) / 1e4 + 0.0;
}
Point tidy(Point point) {
  return {tidy(point.x), tidy(point.y)};
}

}  // namespace

Box Site::size_of(const ObjectType& type, bool upright) const {
  return bounds_of(placed(rules_.outline_of(type), {{}, to_radians(upright ? 90 : 0)}));
}

double Site::stand(const ObjectType& type, Point floor, bool upright) {
  const Box box = size_of(type, upright);
  level_.objects.push_back(
      {type, tidy(floor + Point{-box.centre().x, kGapU - box.low.y}), upright ? 90.0 : 0.0});
  return floor.y + kGapU + box.height();
}

void Site::add_platform(const Box& box) {
  level_.objects.push_back({{Category::platform},
                            tidy(box.centre()),
                            0,
                            tidy(Point{box.width(), box.height()} * (1 / rules_.world.platform_size_u))});
}

void Site::add_ramp(Point foot, Point top) {
  const Point run = top - foot;
  const double thickness_u = std::max(kRampThicknessU, std::abs(run.x * run.y) / run.length());
  const Point down = Point{run.y, -run.x} * (thickness_u / 2 / run.length());
  level_.objects.push_back({{Category::platform},
                            tidy((foot + top) * 0.5 + down),
                            tidy(to_degrees(std::atan2(run.y, run.x))),
                            tidy(Point{run.length(), thickness_u} * (1 / rules_.world.platform_size_u))});
}

void Site::choose_material() {
  constexpr std::array kStoneShares = {0.1, 0.3, 0.55};
  material_ = random_.chance(kStoneShares[index(difficulty_)])
                  ? Material::stone
                  : random_.one_of({Material::wood, Material::wood, Material::ice});
}

double Site::stack(const Column& column, Point floor) {
  for (int i = 0; i < column.count; ++i) floor.y = stand(block(column.shape), floor, column.upright);
  return floor.y;
}

// Each bay is two posts and a beam, with a room between the posts. Returns the floor's own height if no
// storey fits.
double Site::build_storey(BlockShape beam, int bays, Point floor, double ceiling_y) {
  using enum BlockShape;
  const auto post = random_.one_of<Column>({{rect_small, true, 1},
                                            {rect_small, true, 1},
                                            {rect_fat, true, 1},
                                            {square_small, false, 2},
                                            {rect_tiny, true, 2},
                                            {rect_medium, true, 1}});
  const Box post_size = size_of(block(post.shape), post.upright);
  const Box beam_size = size_of(block(beam));
  if (floor.y + post.count * post_size.height() + beam_size.height() > ceiling_y) return floor.y;
  const double reach_u = (beam_size.width() - post_size.width()) / 2 - 0.04;
  double top = floor.y;
  for (int bay = 0; bay < bays; ++bay) {
    const double x = floor.x + (bay - (bays - 1) / 2.0) * (beam_size.width() + 2 * kGapU);
    if (bay == 0 || random_.chance(0.25)) choose_material();
    stack(post, {x - reach_u, floor.y});
    const double lintel_y = stack(post, {x + reach_u, floor.y});
    if (random_.chance(0.3)) choose_material();
    top = stand(block(beam), {x, lintel_y});
    spots.push_back({{x, floor.y}, 2 * reach_u - post_size.width(), lintel_y - floor.y, true});
  }
  return top;
}

double Site::build_house(const Box& plot) {
  const BlockShape beam =
      plot.width() > 2.2 && random_.chance(0.5) ? BlockShape::rect_big : BlockShape::rect_medium;
  const double bay_u = size_of(block(beam)).width() + 2 * kGapU;
  int bays = std::max(1, static_cast<int>(plot.width() / bay_u));
  Point floor{plot.centre().x, plot.low.y};
  for (int failures = 0, built_bays = bays; failures < 2;) {
    const double top = build_storey(beam, bays, floor, plot.high.y - 0.5);
    failures += top == floor.y ? 1 : 0;
    if (top != floor.y) built_bays = bays;
    floor.y = top;
    bays = built_bays;
    if (failures < 2 && bays > 1 && random_.chance(0.5)) --bays;
  }
  double top = floor.y;
  for (int bay = 0; bay < bays; ++bay)
    top = std::max(top, crown({floor.x + (bay - (bays - 1) / 2.0) * bay_u, floor.y}, bay_u, plot.high.y));
  return top;
}

double Site::build_pyramid(const Box& plot) {
  const BlockShape shape =
      random_.one_of({BlockShape::square_hole, BlockShape::rect_fat, BlockShape::square_small});
  const Box size = size_of(block(shape));
  const double pitch_u = size.width() + 0.04;
  Point floor{plot.centre().x, plot.low.y};
  for (int count = std::min(5, static_cast<int>(plot.width() / pitch_u));
       count > 0 && floor.y + size.height() < plot.high.y - 0.5; --count) {
    choose_material();
    for (int i = 0; i < count; ++i)
      stand(block(shape), {floor.x + (i - (count - 1) / 2.0) * pitch_u, floor.y});
    floor.y += size.height() + kGapU;
  }
  spots.push_back({floor, pitch_u + 0.2, plot.high.y - floor.y, false});
  return floor.y + 0.5;
}

// Open ground between two walls.
double Site::build_yard(const Box& plot) {
  const BlockShape shape = random_.one_of({BlockShape::square_small, BlockShape::rect_fat});
  const Box size = size_of(block(shape), true);
  const int courses =
      static_cast<int>(std::min(plot.height() - 0.4, random_.between(1, 2.6)) / size.height());
  double top = plot.low.y;
  for (const double x : {plot.low.x + size.width() / 2, plot.high.x - size.width() / 2}) {
    choose_material();
    top = stand(block(random_.one_of({BlockShape::circle_small, BlockShape::square_tiny})),
                {x, stack({shape, true, courses}, {x, plot.low.y})});
  }
  spots.push_back({{plot.centre().x, plot.low.y}, plot.width() - 2 * size.width(), plot.height(), true});
  return top;
}

double Site::crown(Point floor, double width_u, double ceiling_y) {
  using enum BlockShape;
  choose_material();
  const BlockShape shape = random_.one_of({triangle_hole, triangle_hole, triangle, circle, square_hole});
  if (random_.chance(0.5) && floor.y + size_of(block(shape)).height() < ceiling_y)
    return stand(block(shape), floor);
  const BlockShape merlon = random_.one_of({square_tiny, circle_small, rect_tiny});
  for (const double side : {-1, 1})
    stand(block(merlon), floor + Point{side * (width_u / 2 - 0.25), 0}, merlon == rect_tiny);
  spots.push_back({floor, width_u - 1, ceiling_y - floor.y, false});
  return floor.y + 0.5;
}

double Site::build(const Box& plot) {
  if (random_.chance(0.7)) return build_house(plot);
  return random_.chance(0.5) ? build_pyramid(plot) : build_yard(plot);
}

}  // namespace skua::birds
