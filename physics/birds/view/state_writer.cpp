#include <algorithm>

#include <fmt/ranges.h>

#include "physics/birds/view/colour_map.h"
#include "physics/birds/view/state_json.h"
#include "support/text.h"

namespace skua::birds {
namespace {

std::string pixel_text(double pixels) {
  return plain_decimal(std::round(pixels * 1e5) / 1e5 + 0.0);
}

std::string points_text(const std::vector<Point>& points, const Camera& camera) {
  std::vector<std::string> pairs;
  for (const Point point : points) {
    const Point pixel = camera.to_pixel(point);
    pairs.push_back(fmt::format("[{},{}]", pixel_text(pixel.x), pixel_text(pixel.y)));
  }
  return fmt::format("[{}]", fmt::join(pairs, ","));
}

/// The game's ids are negative and even.
std::string feature(long number, std::string_view geometry, std::string_view label, std::string_view more) {
  return fmt::format(R"({{"type":"Feature","geometry":{{{}}},"properties":{{"id":"{}","label":"{}",{}}}}})",
                     geometry, -10 - 2 * number, label, more);
}

std::string write_object(const SceneObject& object, const StateStyle& style) {
  const ObjectType& type = object.type;
  const auto number = static_cast<long>(object.id);
  if (type.category == Category::ground) {
    const double row = style.camera.to_pixel(bounds_of(object.outline).high).y;
    return feature(number, "", type.label(), fmt::format(R"("yindex":{},"colormap":[])", pixel_text(row)));
  }
  std::string label = type.label();
  if (type.category == Category::block || type.category == Category::pig || type.category == Category::bird)
    label += "_1";
  if (!style.names_objects && type.category != Category::slingshot) label = "Object";
  std::vector<std::string> colours;
  for (const auto [colour, share] : colour_map_of(type))
    colours.push_back(fmt::format(R"({{"color":{},"percent":{:.7f}}})", colour, share));
  std::string more = fmt::format(R"("colormap":[{}])", fmt::join(colours, ","));
  if (const auto life = style.lives.find(object.id); life != style.lives.end())
    more += fmt::format(R"(,"currentLife":{:.7G})", life->second);
  return feature(
      number,
      fmt::format(R"("type":"Polygon","coordinates":[{}])", points_text(object.outline, style.camera)), label,
      more);
}

std::pair<long, bool> place_in_order(const SceneObject& object) {
  constexpr std::array kOrder = {Category::ground, Category::slingshot, Category::pig, Category::bird,
                                 Category::egg,    Category::block,     Category::tnt, Category::platform};
  return {std::ranges::find(kOrder, object.type.category) - kOrder.begin(),
          object.type.category == Category::block && object.type.shape < BlockShape::square_hole};
}

}  // namespace

std::string write_state(const Scene& scene, const StateStyle& style) {
  std::vector<SceneObject> objects = scene.objects;
  std::ranges::stable_sort(objects, {}, place_in_order);
  std::vector<std::string> features;
  for (const SceneObject& object : objects) {
    features.push_back(write_object(object, style));
    if (object.type.category != Category::slingshot || style.trajectory.empty()) continue;
    features.push_back(
        feature(-1, R"("type":"MultiPoint","coordinates":)" + points_text(style.trajectory, style.camera),
                "Trajectory", R"("colormap":[])"));
  }
  return fmt::format(R"([{{"type":"FeatureCollection","features":[{}]}}])", fmt::join(features, ",\n"));
}

}  // namespace skua::birds
