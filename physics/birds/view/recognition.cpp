#include "physics/birds/view/recognition.h"

#include <algorithm>

#include "physics/birds/view/shape_fit.h"
#include "support/text.h"

namespace skua::birds {
namespace {

constexpr double kUsualSlingshotX = -8;
constexpr double kWorstFitU = 0.06;

std::pair<ObjectType, double> best_type(const Seen& seen, const Rules& rules) {
  std::pair<ObjectType, double> best{{Category::platform}, seen.types.empty() ? kWorstFitU : INFINITY};
  for (const ObjectType& type : seen.types.empty() ? all_object_types() : seen.types) {
    if (!type.can_move() || (seen.types.empty() && type.look != nullptr)) continue;
    const double error_u = fit_shape(rules.outline_of(type), seen.outline).error_u;
    if (error_u < best.second) best = {type, error_u};
  }
  return best;
}

}  // namespace

std::vector<ObjectType> types_named(std::string_view label) {
  const std::size_t last = label.find_last_not_of("0123456789");
  if (last != std::string_view::npos && label[last] == '_') label = label.substr(0, last);
  std::vector<ObjectType> types;
  for (const ObjectType& type : all_object_types()) {
    const std::string known = lower_case(type.label());
    if (known == label) return {type};
    // The 2020 format has `redBird` for `bird_red`.
    const bool is_old_name =
        type.category == Category::bird && label == std::string(colour_of(type.bird)) + "bird";
    if (is_old_name || known.starts_with(std::string(label) + '_')) types.push_back(type);
  }
  return types;
}

// One pixel in the slingshot's height is 2% of the scale, and a third of a unit at the far end of a level. So
// where the slingshot agrees with a camera that the game is known to use, that camera is taken.
Camera estimate_camera(Box slingshot_px, double ground_row) {
  const Box picture = LaunchRules{}.picture;
  const bool is_rounded = slingshot_px.height() == std::round(slingshot_px.height());
  const double scale = (slingshot_px.width() + slingshot_px.height()) / (picture.width() + picture.height());
  Camera camera;
  camera.widest_u = camera.width_px / scale;
  camera.centre.x =
      kUsualSlingshotX + picture.centre().x + (camera.width_px / 2.0 - slingshot_px.centre().x) / scale;
  for (const int width_px : {840, 640}) {
    for (const double width_u : {20, 25, 35, 30}) {
      if (std::abs(width_px / width_u * picture.height() - slingshot_px.height()) > (is_rounded ? 1 : 1e-3))
        continue;
      camera = {.centre = {}, .widest_u = width_u, .width_px = width_px};
    }
  }
  const double y = WorldRules{}.ground_y + (ground_row - camera.height_px / 2.0) / camera.px_per_u();
  camera.centre.y = is_rounded && std::abs(y - std::round(y)) * camera.px_per_u() <= 0.5 ? std::round(y) : y;
  return camera;
}

ObjectType recognise(const Seen& seen, const Rules& rules) {
  return seen.types.size() == 1 ? seen.types.front() : best_type(seen, rules).first;
}

const Rules& best_fitting_rules(std::span<const Seen> objects) {
  constexpr std::size_t kMostObjectsCompared = 40;
  const auto error = [&](const Rules* rules) {
    double sum = 0;
    for (const Seen& seen : objects.first(std::min(objects.size(), kMostObjectsCompared)))
      sum += std::min(2 * kWorstFitU, best_type(seen, *rules).second);
    return sum;
  };
  return *std::ranges::min(all_rules(), {}, error);
}

}  // namespace skua::birds
