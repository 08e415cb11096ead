#include "physics/birds/view/drawing.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace skua::birds {
namespace {

std::string path_of(const Polygon& outline, int decimals) {
  std::string path;
  for (const Point point : outline)
    path += fmt::format("{}{:.{}f} {:.{}f}", path.empty() ? 'M' : ' ', point.x, decimals, point.y, decimals);
  return path + 'Z';
}

std::string painted(const Polygon& outline, Paint paint) {
  return fmt::format(R"(<path d="{}" fill="#{:06x}" stroke="#{:06x}"{}/>)", path_of(outline, 3), paint.fill,
                     paint.edge, paint.opacity < 1 ? fmt::format(R"( opacity="{}")", paint.opacity) : "");
}

/// Details are drawn for a body that spans -1 to 1, and scaled to fit.
std::string fitted(const Box& box, std::string_view details) {
  return fmt::format(
      R"svg(<g transform="translate({:.3f} {:.3f}) scale({:.3f} {:.3f})" stroke-width=".08">{}</g>)svg",
      box.centre().x, box.centre().y, box.width() / 2, box.height() / 2, details);
}

constexpr std::string_view kPigFace =
    R"(<circle cx="-.5" cy=".15" r=".2" fill="#fff"/><circle cx=".4" cy=".15" r=".2" fill="#fff"/>)"
    R"(<circle cx="-.56" cy=".15" r=".09"/><circle cx=".34" cy=".15" r=".09"/>)"
    R"(<ellipse cx="-.08" cy="-.28" rx=".38" ry=".3" fill="#a9e36f" stroke="#3d7a1f"/>)"
    R"(<path d="M-.22 -.2v-.16M.06 -.2v-.16" stroke="#2c5a16" stroke-width=".13"/>)";
constexpr std::string_view kBirdFace =
    R"(<circle cx=".25" cy=".1" r=".27" fill="#fff" stroke="#333" stroke-width=".04"/><circle cx=".34" cy=".08" r=".11"/>)"
    R"(<path d="M.45 -.08L1.25 -.28L.45 -.55Z" fill="#f7a823" stroke="#8a5400"/><path d="M-.08 .5L.6 .28" stroke="#1c1c1c" stroke-width=".16"/>)";
constexpr std::string_view kTntLetters =
    R"(<path d="M-1 -.48h2v.96h-2Z" fill="#fbeed7"/>)"
    R"(<path d="M-.8 .28h.44m-.22 0v-.56M-.19 -.28v.56l.38 -.56v.56M.36 .28h.44m-.22 0v-.56" fill="none" stroke="#8c1d12" stroke-width=".13"/>)";
constexpr std::string_view kSlingshot =
    R"(<path d="M-.05 -1V0Q-.42 .25 -.36 .9M-.05 0Q.2 .3 .12 .92" fill="none" stroke="#7a4a21" stroke-width=".16"/>)"
    R"(<path d="M-.36 .8Q-.15 .62 .12 .82" fill="none" stroke="#3a2412" stroke-width=".06"/>)";

std::string draw_block(const ObjectType& type, const Polygon& outline) {
  const Paint paint = paint_of(type);
  const Box box = bounds_of(outline);
  std::string svg = painted(outline, paint);
  if (type.shape == BlockShape::square_hole || type.shape == BlockShape::triangle_hole) {
    Polygon hole = outline;
    for (Point& point : hole) point = point * 0.45 + middle_of(outline) * 0.55;
    return svg + fmt::format(R"(<path d="{}" fill="#{:06x}" opacity=".4"/>)", path_of(hole, 3), paint.edge);
  }
  if (type.shape == BlockShape::triangle) return svg;
  const double half = box.width() * 0.32;
  return svg +
         fmt::format(
             R"(<path d="M{:.2f} {:.2f}H{:.2f}" stroke="#fff" opacity=".5"/><path d="M{:.2f} {:.2f}H{:.2f}" stroke="#{:06x}" opacity=".35"/>)",
             -half, box.height() * 0.2, half * 0.6, -half * 0.5, -box.height() * 0.16, half, paint.edge);
}

std::string draw_hills(const Box& view, double ground_y, double height_u, double phase) {
  constexpr int kPoints = 60;
  Polygon ridge{{view.high.x, ground_y}, {view.low.x, ground_y}};
  for (int i = 0; i <= kPoints; ++i) {
    const double x = view.low.x + view.width() * i / kPoints;
    ridge.push_back({x, ground_y + height_u * (1 + 0.45 * std::sin(0.4 * x + phase) +
                                               0.2 * std::sin(0.9 * x + 3 * phase))});
  }
  return path_of(ridge, 2);
}

std::string open_svg(const Box& view) {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="{:.2f} {:.2f} {:.2f} {:.2f}")",
                     view.low.x, -view.high.y, view.width(), view.height());
}

}  // namespace

Paint paint_of(const ObjectType& type) {
  constexpr std::array kMaterials = {Paint{0xe0a458, 0x8a5a20}, Paint{0xa3a9b0, 0x545a61},
                                     Paint{0xa5e0f7, 0x3f96c4}};
  constexpr std::array kBirds = {Paint{0xdb3b35, 0x7c1613}, Paint{0x4fa3e8, 0x1c5486},
                                 Paint{0xf7d531, 0x94790a}, Paint{0x45454d, 0x151518},
                                 Paint{0xfaf6ea, 0x8d8672}};
  if (type.look != nullptr) return {type.look->fill, type.look->edge, type.look->opacity};
  switch (type.category) {
    case Category::block:
      return kMaterials[index(type.material)];
    case Category::bird:
      return kBirds[index(type.bird)];
    case Category::pig:
      return {0x7ccb45, 0x3d7a1f};
    case Category::tnt:
      return {0xd4472f, 0x7a1f12};
    case Category::egg:
      return {0xffffff, 0x8d8672};
    case Category::ground:
      return {0x86643f, 0x5fae3f};
    case Category::slingshot:
      return {0x7a4a21, 0x3a2412};
    default:
      return {0x5d4a3a, 0x5d4a3a};
  }
}

std::string draw_shape(const ObjectType& type, const Polygon& outline) {
  const Box box = bounds_of(outline);
  switch (type.category) {
    case Category::slingshot:
      return std::string(kSlingshot);
    case Category::block:
      return draw_block(type, outline);
    case Category::pig:
      return painted(outline, paint_of(type)) + fitted(box, kPigFace);
    case Category::bird:
      return painted(convex_hull(outline), paint_of(type)) + fitted(box, kBirdFace);
    case Category::tnt:
      return painted(outline, paint_of(type)) + fitted(box, kTntLetters);
    default:
      return painted(outline, paint_of(type)) + (type.look != nullptr ? fitted(box, type.look->details) : "");
  }
}

Box stage_of(const World& world, bool tall) {
  const double ground_y = world.rules().world.ground_y;
  Polygon points;
  for (const SceneObject& object : world.scene().objects) {
    if (object.type.category != Category::ground && object.type.category != Category::haze)
      points.insert(points.end(), object.outline.begin(), object.outline.end());
  }
  Box view = bounds_of(points).grown(1.5);
  view.low.y = ground_y - 1;
  view.high.x = std::max(view.high.x, view.low.x + 20);
  view.high.y = std::max(view.high.y, view.low.y + view.width() * (tall ? 0.48 : 0.36));
  return view;
}

std::string draw_stage(const Box& view, double ground_y, std::string_view content) {
  const Paint ground = paint_of({Category::ground});
  return open_svg(view) +
         fmt::format(
             R"svg( role="img" aria-label="An Angry Birds level"><linearGradient id="sky" x1="0" y1="0" x2="0" y2="1"><stop stop-color="#{:06x}"/><stop offset="1" stop-color="#{:06x}"/></linearGradient>
<clipPath id="view"><path d="{}"/></clipPath>
<g transform="scale(1 -1)" clip-path="url(#view)" stroke-width=".03" stroke-linejoin="round" stroke-linecap="round"><path d="{}" fill="url(#sky)"/>
<path d="{}" fill="#fff" opacity=".35"/><path d="{}" fill="#b5dcb2" opacity=".6"/>
<g id="things">{}</g>
<path d="{}" fill="#{:06x}"/><path d="{}" fill="#{:06x}"/></g></svg>
)svg",
             kSky.fill, kSky.edge, path_of(view.corners(), 2), path_of(view.corners(), 2),
             draw_hills(view, ground_y, 2.6, 1), draw_hills(view, ground_y, 1.1, 3.5), content,
             path_of(Box{view.low, {view.high.x, ground_y}}.corners(), 2), ground.fill,
             path_of(Box{{view.low.x, ground_y - 0.2}, {view.high.x, ground_y}}.corners(), 2), ground.edge);
}

std::string draw_world(const World& world) {
  std::string content;
  for (const Sprite& sprite : world.sprites()) {
    content += fmt::format("<g transform=\"translate({:.3f} {:.3f}) rotate({:.2f})\">{}</g>\n",
                           sprite.pose.position.x, sprite.pose.position.y, to_degrees(sprite.pose.angle_rad),
                           draw_shape(sprite.type, *sprite.outline));
  }
  return draw_stage(stage_of(world, false), world.rules().world.ground_y, content);
}

std::string draw_thumbnail(const World& world) {
  std::map<std::uint32_t, std::string> paths;
  for (const SceneObject& object : world.scene().objects) {
    if (object.type.category != Category::haze)
      paths[paint_of(object.type).fill] += path_of(convex_hull(object.outline), 1);
  }
  std::string svg =
      open_svg(stage_of(world, false)) +
      fmt::format(R"svg( style="background:#{:06x}"><g transform="scale(1 -1)">)svg", kSky.fill);
  for (const auto& [fill, path] : paths) svg += fmt::format(R"(<path fill="#{:06x}" d="{}"/>)", fill, path);
  return svg + "</g></svg>";
}

}  // namespace skua::birds
