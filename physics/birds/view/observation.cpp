#include "physics/birds/view/observation.h"

namespace skua::birds {
namespace {

/// A fresh shift, in pixels.
Point draw_noise(Random& random) {
  constexpr double kNoisePx = 2;
  const double radius_px = kNoisePx * std::sqrt(random.between(0, 1));
  return direction_of(random.between(0, 2 * std::numbers::pi)) * radius_px;
}

}  // namespace

std::vector<Point> observe_flight(const std::vector<Point>& flight, const Camera& camera,
                                  Observation observation, Random& random) {
  const Point shift = observation == Observation::noisy ? draw_noise(random) : Point{};
  std::vector<Point> dots;
  for (std::size_t i = kStepsBetweenDots; i < flight.size(); i += kStepsBetweenDots) {
    const Point pixel = camera.to_pixel(flight[i]) + shift;
    dots.push_back(observation == Observation::exact
                       ? flight[i]
                       : camera.to_world({std::round(pixel.x), std::round(pixel.y)}));
  }
  return dots;
}

Scene observe(Scene scene, const Camera& camera, Observation observation, Random& random) {
  if (observation == Observation::exact) return scene;
  const auto is_plain = [](const SceneObject& object) {
    const Category category = object.type.category;
    return category == Category::ground || category == Category::slingshot || category == Category::bird;
  };
  Box visible = camera.view();
  visible.low.y = std::max(visible.low.y, scene.ground_y());
  std::erase_if(scene.objects, [&](const SceneObject& object) {
    return !is_plain(object) && !bounds_of(object.outline).overlaps(visible);
  });
  for (SceneObject& object : scene.objects) {
    const Point shift = observation == Observation::noisy && !is_plain(object) ? draw_noise(random) : Point{};
    for (Point& vertex : object.outline) {
      const Point pixel = camera.to_pixel(vertex) + shift;
      vertex = camera.to_world({std::round(pixel.x), std::round(pixel.y)});
    }
  }
  return scene;
}

}  // namespace skua::birds
