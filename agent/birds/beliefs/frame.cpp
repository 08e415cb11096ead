#include "agent/birds/beliefs/frame.h"

#include "agent/birds/aiming.h"

namespace skua::birds {

Shot Frame::map(Shot shot) const {
  if (mirrors_y) shot.angle_deg = -shot.angle_deg;
  if (mirrors_x) shot.angle_deg = 180 - shot.angle_deg;
  return shot;
}

Scene Frame::view_of(const Scene& scene, const Rules& rules) const {
  constexpr double kFallU = 13;
  const Point pivot = pivot_in(scene, rules);
  Scene view;
  for (SceneObject object : scene.objects) {
    const Category category = object.type.category;
    // The slingshot and the queue keep their own shapes and order.
    const bool keeps_shape = category == Category::slingshot || category == Category::bird;
    for (Point& vertex : object.outline) vertex = keeps_shape ? vertex + (map(pivot) - pivot) : map(vertex);
    if (category == Category::ground && mirrors_y) {
      const Box ceiling = bounds_of(object.outline);
      view.objects.push_back(
          {object.id, object.type,
           Box{{ceiling.low.x, -pivot.y - kFallU - 1}, {ceiling.high.x, -pivot.y - kFallU}}.corners()});
      object.type = {Category::platform};
    }
    view.objects.push_back(std::move(object));
  }
  return view;
}

}  // namespace skua::birds
