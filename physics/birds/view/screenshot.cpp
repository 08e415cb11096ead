#include <algorithm>

#include "physics/birds/view/drawing.h"

namespace skua::birds {
namespace {

class Canvas {
 public:
  explicit Canvas(const Camera& camera)
      : camera_(camera),
        bytes_(static_cast<std::size_t>(camera.width_px) * static_cast<std::size_t>(camera.height_px) * 3,
               '\0') {}

  void fill(Polygon outline, Paint paint) {
    for (Point& vertex : outline) vertex = camera_.to_pixel(vertex);
    const Box box = bounds_of(outline);
    std::vector<double> crossings;
    for (int row = cell(box.low.y, camera_.height_px); row < cell(box.high.y, camera_.height_px); ++row) {
      const double y = row + 0.5;
      crossings.clear();
      Point from = outline.back();
      for (const Point to : outline) {
        if ((from.y <= y) != (to.y <= y))
          crossings.push_back(from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x));
        from = to;
      }
      std::ranges::sort(crossings);
      for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
        fill_run(row, cell(crossings[i], camera_.width_px), cell(crossings[i + 1], camera_.width_px), paint);
    }
  }

  std::string take() && { return std::move(bytes_); }

 private:
  static int cell(double pixels, int count) {
    return static_cast<int>(std::clamp<double>(std::round(pixels), 0, count));
  }

  void fill_run(int row, int first, int last, Paint paint) {
    const auto cover = static_cast<std::uint32_t>(256 * paint.opacity);
    auto byte = bytes_.begin() + std::ptrdiff_t{3} * (row * camera_.width_px + first);
    for (int column = first; column < last; ++column) {
      for (const int shift : {16, 8, 0}) {
        *byte = static_cast<char>(
            ((paint.fill >> shift & 0xff) * cover + static_cast<std::uint8_t>(*byte) * (256 - cover)) >> 8);
        ++byte;
      }
    }
  }

  const Camera& camera_;
  std::string bytes_;
};

}  // namespace

std::string draw_screenshot(const Scene& scene, const Camera& camera) {
  Canvas canvas(camera);
  const Box view = camera.view();
  canvas.fill(view.corners(), kSky);
  for (const SceneObject& object : scene.objects) {
    if (object.type.category != Category::ground) canvas.fill(object.outline, paint_of(object.type));
  }
  if (scene.ground_y() > view.low.y)
    canvas.fill(Box{view.low, {view.high.x, scene.ground_y()}}.corners(), paint_of({Category::ground}));
  return std::move(canvas).take();
}

}  // namespace skua::birds
