#include "agent/birds/skua/known_scenes.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "agent/birds/rebuild.h"
#include "physics/birds/view/layout.h"
#include "physics/birds/view/recognition.h"
#include "support/text.h"

namespace skua::birds {
namespace {

// A batch passes the memory on in a command, which on Windows has at most 32,767 letters.
constexpr std::size_t kMostKnownScenes = 2;
constexpr std::size_t kMostKnownObjects = 48;
constexpr double kStoredUnitsPerU = 1000;

/// Between the roughness of one look and that of a few.
constexpr double kRoughnessOfMean = 0.6;
/// How far noise may shift an outline, and rounding may move one of its vertices, with some room for the
/// errors of the known scene and of the shift.
constexpr double kMostNoiseShiftU = 0.2;
constexpr double kMostRoundingU = 0.08;

/// From the known object to the seen one, if that is the same thing about `shift` away.
std::optional<Point> way_between(const SceneObject& known, const SceneObject& seen, Point shift) {
  if (known.type != seen.type || known.outline.size() != seen.outline.size()) return std::nullopt;
  const Point way = middle_of(seen.outline) - middle_of(known.outline);
  if ((way - shift).length() > kMostNoiseShiftU) return std::nullopt;
  for (std::size_t i = 0; i < seen.outline.size(); ++i) {
    if ((seen.outline[i] - known.outline[i] - way).length() > kMostRoundingU) return std::nullopt;
  }
  return way;
}

struct Twins {
  SceneObject* seen;
  const SceneObject* known;
  Point way;
};

/// The likeliest pairs first, since small things may lie closer together than the noise is wide.
std::vector<Twins> twins_of(Scene& seen, const Scene& known, Point shift) {
  std::vector<Twins> pairs;
  for (SceneObject& object : seen.objects) {
    for (const SceneObject& other : known.objects) {
      if (const std::optional<Point> way = way_between(other, object, shift))
        pairs.push_back({&object, &other, *way});
    }
  }
  std::ranges::stable_sort(pairs, {}, [&](const Twins& each) { return (each.way - shift).length(); });
  std::vector<Twins> chosen;
  for (const Twins& pair : pairs) {
    if (std::ranges::none_of(
            chosen, [&](const Twins& taken) { return taken.seen == pair.seen || taken.known == pair.known; }))
      chosen.push_back(pair);
  }
  return chosen;
}

bool is_mean_of_looks(const Sketch& sketch) {
  return sketch.roughness < kRoughnessOfMean;
}

}  // namespace

KnownScenes::KnownScenes(const Json& stored) {
  for (const Json& objects : stored) {
    Scene& scene = scenes_.emplace_back();
    for (const Json& object : objects) {
      const std::vector<ObjectType> types = types_named(lower_case(object.at(0).get<std::string>()));
      const auto numbers = object.at(1).get<std::vector<int>>();
      Polygon outline;
      for (std::size_t i = 1; i < numbers.size(); i += 2)
        outline.push_back({numbers[i - 1] / kStoredUnitsPerU, numbers[i] / kStoredUnitsPerU});
      if (types.size() == 1 && !outline.empty()) scene.objects.push_back({{}, types.front(), outline});
    }
  }
}

Json KnownScenes::to_json() const {
  Json stored = Json::array();
  for (const Scene& scene : scenes_) {
    Json& objects = stored.emplace_back(Json::array());
    for (const SceneObject& object : scene.objects) {
      std::vector<long> numbers;
      for (const Point vertex : object.outline) {
        for (const double number_u : {vertex.x, vertex.y})
          numbers.push_back(std::lround(number_u * kStoredUnitsPerU));
      }
      objects.push_back(Json::array({object.type.label(), numbers}));
    }
  }
  return stored;
}

void KnownScenes::note(const Scene& scene, const Rules& rules) {
  const Layout layout = layout_of(scene);
  if (layout.pigs.empty() || !is_mean_of_looks(sketch_of(scene, rules))) return;
  std::erase_if(scenes_,
                [&](const Scene& known) { return resemblance(layout_of(known), layout).has_value(); });
  if (scenes_.size() >= kMostKnownScenes) scenes_.erase(scenes_.begin());
  std::vector<SceneObject>& objects = scenes_.emplace_back(scene).objects;
  std::erase_if(objects, [](const SceneObject& object) {
    return object.type.category < Category::platform || object.type.category > Category::tnt;
  });
  // The pigs keep their order, which a resemblance goes by.
  std::ranges::stable_sort(objects, {}, [&](const SceneObject& object) {
    return object.type.category == Category::pig ? 0 : layout.distance_to_pig(middle_of(object.outline));
  });
  objects.resize(std::min(objects.size(), kMostKnownObjects));
  // An agent that goes on must see what one sees that is given this memory as text.
  *this = KnownScenes(to_json());
}

Scene KnownScenes::sharpened(Scene seen, const Rules& rules) const {
  const Layout layout = layout_of(seen);
  for (const Scene& known : scenes_) {
    const std::optional<Resemblance> found = resemblance(layout_of(known), layout);
    if (!found) continue;
    if (const Sketch sketch = sketch_of(seen, rules); !sketch.is_approximate || is_mean_of_looks(sketch))
      break;
    const std::vector<Twins> twins = twins_of(seen, known, found->shift);
    Point shift;
    for (const Twins& each : twins) shift = shift + each.way * (1 / static_cast<double>(twins.size()));
    for (const Twins& each : twins) each.seen->outline = placed(each.known->outline, {shift});
    break;
  }
  return seen;
}

}  // namespace skua::birds
