#include "cli/birds/view.h"

#include <fmt/format.h>

#include "physics/birds/view/drawing.h"

namespace skua::cli {

BirdsView::BirdsView(const birds::World& start)
    : stage_(birds::stage_of(start, true)),
      px_per_u_(std::min(1100 / stage_.width(), 700 / stage_.height())) {}

Spot BirdsView::to_spot(birds::Point point) const {
  return Spot{point.x - stage_.low.x, stage_.high.y - point.y} * px_per_u_;
}

birds::Point BirdsView::to_world(Spot spot) const {
  return {stage_.low.x + spot.x / px_per_u_, stage_.high.y - spot.y / px_per_u_};
}

void BirdsView::fill(Canvas& canvas, const birds::Polygon& outline, Colour colour) const {
  std::vector<Spot> corners;
  for (const birds::Point corner : outline) corners.push_back(to_spot(corner));
  canvas.polygon(std::move(corners), colour);
}

void BirdsView::draw_sprite(Canvas& canvas, const birds::Sprite& sprite) const {
  using birds::Category;
  const birds::Paint paint = birds::paint_of(sprite.type);
  const auto at = [&](double x, double y) { return to_spot(birds::placed({{x, y}}, sprite.pose).front()); };
  if (sprite.type.category == Category::slingshot) {
    for (const Spot end : {at(-0.05, -1), at(-0.36, 0.9), at(0.14, 0.9)})
      canvas.line(at(-0.05, 0.1), end, 0.16 * px_per_u_, {paint.fill});
    return;
  }
  const birds::Polygon hull = birds::convex_hull(birds::placed(*sprite.outline, sprite.pose));
  fill(canvas, hull,
       {paint.fill, paint.opacity * (sprite.full_life > 0 ? 0.5 + 0.5 * sprite.life / sprite.full_life : 1)});
  for (std::size_t i = 0; i < hull.size(); ++i)
    canvas.line(to_spot(hull[i]), to_spot(hull[(i + 1) % hull.size()]), 1.3, {paint.edge, paint.opacity});
  if (sprite.type.category == Category::tnt)
    canvas.centred_text(at(0, 0), 0.05 * px_per_u_, "TNT", {0xfbeed7});
  if (sprite.type.category != Category::pig && sprite.type.category != Category::bird) return;
  const double size_u = birds::bounds_of(*sprite.outline).width() / 2;
  for (const double side :
       sprite.type.category == Category::pig ? std::vector{-0.45, 0.35} : std::vector{0.3}) {
    canvas.ellipse(at(side * size_u, 0.1 * size_u), Spot{0.25, 0.25} * (size_u * px_per_u_), {0xffffff});
    canvas.ellipse(at(side * size_u, 0.1 * size_u), Spot{0.11, 0.11} * (size_u * px_per_u_), {0x111111});
  }
}

Canvas BirdsView::draw(const birds::Game& game, const std::vector<birds::Point>& path,
                       const std::string& message) const {
  constexpr Colour kInk{0x1d2733};
  const birds::World& world = game.world();
  const double ground_y = world.rules().world.ground_y;
  const birds::Paint ground = birds::paint_of({birds::Category::ground});
  Canvas canvas{size()};
  canvas.box({}, size(), {birds::kSky.fill});
  for (std::size_t i = 0; i < world.flight().size(); i += 4)
    canvas.ellipse(to_spot(world.flight()[i]), {3, 3}, {0xffffff});
  for (std::size_t i = 1; i < path.size(); ++i)
    canvas.line(to_spot(path[i - 1]), to_spot(path[i]), 1.5, {0xb3206e, 0.8});
  for (const birds::Sprite& sprite : world.sprites()) draw_sprite(canvas, sprite);
  for (const birds::Circle& blast : world.blasts()) fill(canvas, blast.outline(), {0xffb238, 0.5});
  fill(canvas, birds::Box{stage_.low, {stage_.high.x, ground_y}}.corners(), {ground.fill});
  fill(canvas, birds::Box{{stage_.low.x, ground_y - 0.2}, {stage_.high.x, ground_y}}.corners(),
       {ground.edge});
  canvas.text(
      {14, 12}, 3,
      fmt::format("Score {}   Pigs {}   Birds {}", game.score(), world.pigs_left(), world.birds_left()),
      kInk);
  canvas.text({14, 36}, 3, message, kInk);
  return canvas;
}

}  // namespace skua::cli
