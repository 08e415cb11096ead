#include "physics/birds/view/channels.h"

#include <algorithm>

namespace skua::birds {

std::optional<std::size_t> channel_of(const ObjectType& type) {
  std::string_view name;
  switch (type.category) {
    case Category::slingshot:
      name = "slingshot";
      break;
    case Category::platform:
      name = "platform";
      break;
    case Category::block:
      name = kMaterialNames[static_cast<std::size_t>(type.material)];
      break;
    case Category::pig:
      name = "pig";
      break;
    case Category::tnt:
      name = "tnt";
      break;
    case Category::bird:
      name = colour_of(type.bird);
      break;
    default:
      return std::nullopt;
  }
  return std::ranges::find(kChannelNames, name) - kChannelNames.begin();
}

std::vector<std::uint8_t> draw_channels(const Scene& scene, const Camera& camera) {
  const std::ptrdiff_t width = camera.width_px;
  const std::ptrdiff_t height = camera.height_px;
  std::vector<std::uint8_t> cells(kChannelNames.size() * static_cast<std::size_t>(width * height));
  const auto within = [](double pixels, std::ptrdiff_t count) {
    return static_cast<std::ptrdiff_t>(std::clamp(pixels, 0.0, static_cast<double>(count)));
  };
  for (const SceneObject& object : scene.objects) {
    const std::optional<std::size_t> channel = channel_of(object.type);
    if (!channel) continue;
    const Box box = bounds_of(object.outline);
    const Point low = camera.to_pixel(box.low);
    const Point high = camera.to_pixel(box.high);
    for (auto row = within(std::floor(high.y), height); row < within(std::ceil(low.y), height); ++row) {
      const auto line = cells.begin() + (static_cast<std::ptrdiff_t>(*channel) * height + row) * width;
      std::fill(line + within(std::floor(low.x), width), line + within(std::ceil(high.x), width), 1);
    }
  }
  return cells;
}

std::vector<float> list_objects(const Scene& scene, const Camera& camera, std::size_t rows) {
  std::vector<float> cells;
  for (const Category category : {Category::slingshot, Category::pig, Category::bird, Category::tnt,
                                  Category::block, Category::platform}) {
    for (const SceneObject* object : scene.all(category)) {
      const Box box = bounds_of(object->outline);
      const Point centre = box.centre() - camera.view().low;
      cells.push_back(static_cast<float>(channel_of(object->type).value() + 1));
      for (const double length : {centre.x, centre.y, box.width(), box.height()})
        cells.push_back(static_cast<float>(std::clamp(length / camera.widest_u, -1.0, 2.0)));
    }
  }
  cells.resize(rows * kObjectColumns);
  return cells;
}

}  // namespace skua::birds
