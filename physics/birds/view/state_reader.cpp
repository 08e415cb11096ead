#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "physics/birds/level.h"
#include "physics/birds/limits.h"
#include "physics/birds/view/recognition.h"
#include "physics/birds/view/state_json.h"
#include "support/json.h"
#include "support/text.h"

namespace skua::birds {
namespace {

constexpr double kFarthestPx = 100'000;
constexpr std::size_t kMaxVertices = 256;
constexpr double kScreenHeightPx = Camera{}.height_px;

class StateReader {
 public:
  explicit StateReader(const SourceFile& file) : file_(file) {}

  Sighting read(const Rules* rules) {
    const Json document = parse_json(file_);
    const Json& top = document.is_array() && !document.empty() ? document.front() : document;
    is_flat_ = !top.contains("features");
    const Json& items = is_flat_ ? document : top["features"];
    if (!items.is_array()) fail("expected a list that holds a FeatureCollection");
    if (items.size() > kMaxLevelObjects)
      fail(fmt::format("the scene has more objects than the limit of {}", kMaxLevelObjects));
    for (const Json& item : items) {
      advance();
      read_item(item);
    }
    place_ = {};
    if (!slingshot_px_) fail("the scene has no Slingshot");
    Sighting sighting = build(rules);
    check_limits(sighting.scene);
    return sighting;
  }

 private:
  [[noreturn]] void fail(std::string message) const { throw InputError(file_, place_, std::move(message)); }

  /// The JSON library keeps no places, so each item is found again by a key that it has once.
  void advance() {
    const std::size_t found = file_.text.find(is_flat_ ? "\"type\"" : "\"properties\"", place_.offset + 1);
    if (found != std::string::npos) place_.offset = static_cast<std::uint32_t>(found);
  }

  const Json& field(const Json& object, const char* key) const {
    if (!object.contains(key)) fail(fmt::format("this object has no '{}'", key));
    return object[key];
  }

  double number(const Json& value) const {
    if (!value.is_number() || std::abs(value.get<double>()) > kFarthestPx)
      fail(fmt::format("expected a number from -{0} to {0}", kFarthestPx));
    return value.get<double>();
  }

  double row(const Json& value) const { return is_flat_ ? kScreenHeightPx - number(value) : number(value); }

  Polygon read_ring(const Json& item) const {
    const Json& rings = is_flat_ ? field(item, "vertices") : field(field(item, "geometry"), "coordinates");
    if (!rings.is_array() || rings.empty()) fail("this object has no outline");
    Polygon ring;
    for (const Json& vertex : is_flat_ ? rings : rings.front()) {
      if (!is_flat_ && (!vertex.is_array() || vertex.size() != 2)) fail("a vertex must be [x, y]");
      ring.push_back(is_flat_ ? Point{number(field(vertex, "x")), row(field(vertex, "y"))}
                              : Point{number(vertex[0]), row(vertex[1])});
    }
    if (ring.size() < 3 || ring.size() > kMaxVertices)
      fail(fmt::format("an outline must have from 3 to {} vertices", kMaxVertices));
    // GeoJSON tools close their rings. Only a rectangle is sure not to have two vertices in one pixel by
    // chance.
    if (ring.size() == 5 && ring.front() == ring.back()) ring.pop_back();
    return ring;
  }

  /// Nothing depends on the trail, so one in another form is passed over.
  void read_dots(const Json& item) {
    if (!item.contains("geometry") || !item["geometry"].contains("coordinates")) return;
    for (const Json& dot : item["geometry"]["coordinates"]) {
      if (dot.is_array() && dot.size() == 2) dots_.push_back({number(dot[0]), row(dot[1])});
    }
  }

  void read_item(const Json& item) {
    const Json& properties = is_flat_ ? item : field(item, "properties");
    const Json& name = field(properties, is_flat_ ? "type" : "label");
    if (!name.is_string()) fail("a label must be text");
    const std::string label = lower_case(name.get<std::string>());
    if (label == "trajectory") return read_dots(item);
    if (label == "ground") {
      ground_row_ = row(field(properties, "yindex"));
    } else if (label == "slingshot") {
      slingshot_px_ = bounds_of(read_ring(item));
      if (slingshot_px_->height() < 5) fail("the slingshot is too small to give the scale");
    } else {
      Seen seen{types_named(label), read_ring(item)};
      if (seen.types.empty() && properties.contains("colormap"))
        seen.types = types_coloured_like(read_colours(properties["colormap"]));
      seen_.push_back(std::move(seen));
      places_.push_back(place_);
    }
  }

  ColourMap read_colours(const Json& entries) const {
    constexpr std::size_t kColours = 256;
    if (!entries.is_array() || entries.size() > kColours)
      fail("a colormap must be a list of at most 256 colours");
    ColourMap colours;
    for (const Json& entry : entries)
      colours.push_back({static_cast<int>(number(field(entry, "color"))), number(field(entry, "percent"))});
    return colours;
  }

  void check_limits(const Scene& scene) {
    if (scene.all(Category::bird).size() > kMaxBirds)
      fail(fmt::format("the scene has more birds than the limit of {}", kMaxBirds));
    std::vector<Footprint> footprints;
    for (const SceneObject& object : std::span(scene.objects).last(seen_.size()))
      footprints.push_back({bounds_of(object.outline), object.type.can_move()});
    const std::optional<std::size_t> crowded = find_crowded(footprints);
    if (!crowded) return;
    place_ = places_[*crowded];
    fail(fmt::format("this object overlaps more others than the limit of {}", kMaxOverlaps));
  }

  Sighting build(const Rules* given) {
    const double ground_row = ground_row_.value_or(slingshot_px_->high.y);
    Sighting sighting{{}, estimate_camera(*slingshot_px_, ground_row), given, {}};
    const auto to_world = [&](Polygon ring) {
      for (Point& vertex : ring) vertex = sighting.camera.to_world(vertex);
      return ring;
    };
    for (Seen& seen : seen_) seen.outline = to_world(seen.outline);
    sighting.dots = to_world(dots_);
    sighting.slingshot_px = *slingshot_px_;
    if (given == nullptr) sighting.rules = &best_fitting_rules(seen_);
    // NovPhy has ANU's shapes under Phy-Q's camera.
    if (given == nullptr && sighting.rules == &anu_rules() &&
        sighting.camera.widest_u == kPhyqCamera.widest_u)
      sighting.rules = &novphy_rules();

    const WorldRules& world = sighting.rules->world;
    const double ground_y = sighting.camera.to_world({0, ground_row}).y;
    std::vector<SceneObject>& objects = sighting.scene.objects;
    objects.push_back({SceneId{0},
                       {Category::ground},
                       Box{{-2 * world.half_width_u, ground_y - world.ground_thickness_u},
                           {2 * world.half_width_u, ground_y}}
                           .corners()});
    objects.push_back({SceneId{1}, {Category::slingshot}, to_world(slingshot_px_->corners())});
    Diagnostics diagnostics;
    for (std::size_t i = 0; i < seen_.size(); ++i) {
      const ObjectType type = recognise(seen_[i], *sighting.rules);
      if (seen_[i].types.empty()) {
        diagnostics.warning(
            file_, places_[i],
            fmt::format(
                "neither the label nor the colours of this object are known; by its shape it is taken as {}",
                type.label()));
      }
      objects.push_back({static_cast<SceneId>(objects.size()), type, seen_[i].outline});
    }
    sighting.warnings = diagnostics.all();
    return sighting;
  }

  const SourceFile& file_;
  SourcePosition place_;
  bool is_flat_ = false;
  std::optional<Box> slingshot_px_;
  std::optional<double> ground_row_;
  std::vector<Seen> seen_;
  std::vector<Point> dots_;
  std::vector<SourcePosition> places_;
};

}  // namespace

Sighting read_state(const SourceFile& file, const Rules* rules) {
  return StateReader(file).read(rules);
}

}  // namespace skua::birds
