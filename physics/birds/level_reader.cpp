#include <algorithm>
#include <cmath>
#include <filesystem>
#include <span>

#include <fmt/ranges.h>

#include "physics/birds/level.h"
#include "physics/birds/limits.h"
#include "physics/birds/tag_reader.h"
#include "support/diagnostic.h"
#include "support/text.h"

namespace skua::birds {
namespace {

// Box2D works in single precision and asserts on degenerate shapes.
constexpr double kFarthest = 2000;
constexpr double kSmallestScale = 0.005;
constexpr double kSmallestShapeScale = 0.25;
constexpr double kLargestScale = 2000;
constexpr double kWidestLevel = 200;
constexpr double kLargestRotationDeg = 1e6;
constexpr std::size_t kMaxFormulas = 200;

class LevelReader {
 public:
  explicit LevelReader(const SourceFile& file) : file_(file), tags_(file) {}

  Level read() {
    const std::optional<Tag> first = tags_.next();
    if (!first) fail({}, "the file holds no level; expected <Level>");
    tag_ = *first;
    if (lower_case(tag_.name) != "level")
      fail(tag_.position, "expected <Level>; this is not a Science Birds level");
    const double width = number("width", 1, kWidestLevel, 1);
    if (width != std::floor(width)) fail(tag_.position, "the width must be a whole number");
    level_.width = static_cast<int>(width);

    while (read_tag()) {
    }
    if (!has_objects_) fail(tag_.position, "the level has no <GameObjects>");
    if (level_.birds.empty()) fail(first->position, "the level has no <Bird>");
    if (!has_slingshot_) fail(first->position, "the level has no <Slingshot>");
    refuse_heaps();
    const std::string name = std::filesystem::path(file_.path).stem().string();
    level_.is_named_as_novphy = name.size() == 10 && name.starts_with("type") && parse_number(name.substr(4));
    return std::move(level_);
  }

 private:
  [[noreturn]] void fail(SourcePosition position, std::string message) const {
    throw InputError(file_, position, std::move(message));
  }

  /// False at the end of the level.
  bool read_tag() {
    const std::optional<Tag> next = tags_.next();
    // The game stops at the end of the objects, so what follows may be missing.
    if (!next && !has_objects_)
      fail(tag_.position, "the file ends after this tag, before </GameObjects>; it may be cut off");
    if (!next) return false;
    tag_ = *next;
    const std::string name = lower_case(tag_.name);
    has_objects_ |= name == "gameobjects" && (tag_.is_closing || tag_.is_empty);
    if (tag_.is_closing) return name != "level";
    if (level_.objects.size() + level_.birds.size() == kMaxLevelObjects) {
      fail(tag_.position, fmt::format("the level has more objects than the limit of {}", kMaxLevelObjects));
    }
    read_element(name);
    return true;
  }

  void read_element(const std::string& name) {
    if (name == "bird") {
      if (level_.birds.size() == kMaxBirds)
        fail(tag_.position, fmt::format("the level has more birds than the limit of {}", kMaxBirds));
      level_.birds.push_back(choice<BirdKind>("type", kBirdNames));
    } else if (name == "slingshot") {
      level_.slingshot = position();
      has_slingshot_ = true;
    } else if (const KindPtr kind = kind_in_catalogue(name)) {
      add(kind->type, kind);
    } else if (name == "block") {
      add({.category = Category::block,
           .shape = choice<BlockShape>("type", kShapeNames),
           .material = choice<Material>("material", kMaterialNames)});
    } else if (name == "pig") {
      add({.category = Category::pig, .pig = choice<PigSize>("type", kPigNames)});
    } else if (name == "tnt") {
      add({.category = Category::tnt});
    } else if (name == "platform") {
      add({.category = Category::platform});
    } else if (name == "force") {
      add_force();
    } else if (name == "camera") {
      const Camera usual;
      level_.camera = {{number("x", -kFarthest, kFarthest, usual.centre.x),
                        number("y", -kFarthest, kFarthest, usual.centre.y)},
                       number("minwidth", 0, 2 * kFarthest, usual.narrowest_u),
                       number("maxwidth", 1, 2 * kFarthest, usual.widest_u)};
    } else if (name == "score") {
      level_.has_score = true;
    } else if (name != "birds" && name != "gameobjects") {
      const std::vector<std::string> known = {"Camera",    "Score",       "Birds",   "Bird",
                                              "Slingshot", "GameObjects", "Block",   "Pig",
                                              "TNT",       "Platform",    "Novelty", "Force"};
      fail(tag_.position, fmt::format("unknown element '{}'{}", tag_.name, suggestion(tag_.name, known)));
    }
  }

  KindPtr kind_in_catalogue(const std::string& element) const {
    std::vector<std::string_view> names;
    std::vector<KindPtr> kinds;
    for (const KindPtr& kind : catalogue().kinds) {
      if (lower_case(kind->element) != element) continue;
      if (lower_case(kind->name) == lower_case(require("type").value)) return kind;
      names.push_back(kind->name);
      kinds.push_back(kind);
    }
    return element == "novelty" ? kinds.at(choice<std::size_t>("type", names)) : nullptr;
  }

  void refuse_heaps() const {
    std::vector<Footprint> footprints;
    for (const Placement& object : level_.objects) {
      const bool is_solid = object.type.category != Category::haze;
      footprints.push_back({is_solid ? bounds_of(placed(object.outline(anu_rules()), object.pose())) : Box{},
                            object.type.can_move()});
    }
    if (const std::optional<std::size_t> crowded = find_crowded(footprints))
      fail(places_[*crowded],
           fmt::format("this object overlaps more others than the limit of {}", kMaxOverlaps));
  }

  void add(ObjectType type, const KindPtr& kind = nullptr) {
    places_.push_back(tag_.position);
    for (const std::string_view name : {"ax", "ay", "vx", "vy"}) {
      if (const Attribute* const attribute = find(name))
        fail(attribute->position, fmt::format("an object has no '{}'; a <Force> has ax and ay, which act on "
                                              "birds, and a <Platform> moves by dx and dy",
                                              name));
    }
    reject_misspelt_attributes();
    level_.objects.push_back({type, position(),
                              number("rotation", -kLargestRotationDeg, kLargestRotationDeg, 0),
                              type.can_move() ? Point{1, 1} : Point{scale("scalex"), scale("scaley")}, kind});
    level_.objects.back().path = {formula("dx", Formula::Reads::time), formula("dy", Formula::Reads::time)};
    if (level_.objects.back().path.is_given() && type != ObjectType{Category::platform})
      fail(tag_.position, "only a <Platform> can follow a path");
    const Point size = level_.objects.back().scale;
    if (kind && type.category == Category::platform && std::min(size.x, size.y) < kSmallestShapeScale)
      fail(tag_.position,
           fmt::format("the scale of a {} must be at least {}", kind->name, kSmallestShapeScale));
    if (kind && ++kinds_ > kMaxKinds)
      fail(tag_.position, fmt::format("the level has more novel objects than the limit of {}", kMaxKinds));
  }

  void add_force() {
    for (const Attribute& attribute : tag_.attributes) {
      if (attribute.name != "ax" && attribute.name != "ay")
        fail(attribute.position, fmt::format("unknown attribute '{}'; expected ax or ay", attribute.name));
    }
    level_.forces.push_back({formula("ax", Formula::Reads::motion), formula("ay", Formula::Reads::motion)});
    if (!level_.forces.back().is_given()) fail(tag_.position, "<Force> needs the attribute 'ax' or 'ay'");
  }

  Formula formula(std::string_view name, Formula::Reads reads) {
    const Attribute* const attribute = find(name);
    if (attribute == nullptr || attribute->value.empty()) return {};
    if (++formulas_ > kMaxFormulas)
      fail(attribute->position,
           fmt::format("the level has more formulas than the limit of {}", kMaxFormulas));
    std::string text(attribute->value);
    for (const auto& [entity, sign] : {std::pair{"&lt;", "<"},
                                       {"&#60;", "<"},
                                       {"&gt;", ">"},
                                       {"&#62;", ">"},
                                       {"&#10;", " "},
                                       {"&#38;", "&"},
                                       {"&amp;", "&"}})
      text = replace_all(text, entity, sign);
    try {
      return Formula(text, reads);
    } catch (const std::invalid_argument& error) {
      fail(attribute->position, error.what());
    }
  }

  // Other tools add attributes of their own, but a misspelt rotation would silently change the level.
  void reject_misspelt_attributes() const {
    static const std::vector<std::string> known = {"type",     "material", "x",     "y",
                                                   "rotation", "scalex",   "scaley"};
    for (const Attribute& attribute : tag_.attributes) {
      if (std::ranges::count(known, attribute.name) > 0) continue;
      const std::string hint = suggestion(attribute.name, std::span(known).last(3));
      if (!hint.empty())
        fail(attribute.position, fmt::format("unknown attribute '{}'{}", attribute.name, hint));
    }
  }

  const Attribute* find(std::string_view name) const {
    const auto found = std::ranges::find(tag_.attributes, name, &Attribute::name);
    return found == tag_.attributes.end() ? nullptr : &*found;
  }

  const Attribute& require(std::string_view name) const {
    if (const Attribute* attribute = find(name)) return *attribute;
    fail(tag_.position, fmt::format("<{}> needs the attribute '{}'", tag_.name, name));
  }

  template <class Enum>
  Enum choice(std::string_view name, std::span<const std::string_view> names) const {
    const Attribute& attribute = require(name);
    const std::string given = lower_case(attribute.value);
    const auto found = std::ranges::find(names, given, lower_case);
    if (found != names.end()) return static_cast<Enum>(found - names.begin());
    if (given.starts_with("novel_object")) {
      fail(attribute.position,
           fmt::format("'{}' is a novel object, whose shape and physics are not in the level file",
                       attribute.value));
    }
    const std::string hint = suggestion(given, std::vector<std::string>(names.begin(), names.end()));
    fail(attribute.position,
         fmt::format("unknown {} '{}'{}", name, attribute.value,
                     hint.empty() ? fmt::format("; expected one of {}", fmt::join(names, ", ")) : hint));
  }

  double number(std::string_view name, double low, double high,
                std::optional<double> fallback = std::nullopt) const {
    if (fallback && (find(name) == nullptr || find(name)->value.empty())) return *fallback;
    const Attribute& attribute = require(name);
    std::string text(attribute.value);
    std::ranges::replace(text, ',', '.');  // The game writes numbers in the machine's locale.
    const std::optional<double> value = parse_number(text);
    if (!value || *value < low || *value > high) {
      fail(attribute.position,
           fmt::format("{} must be a number from {} to {}, not '{}'", name, low, high, attribute.value));
    }
    return *value;
  }

  Point position() const { return {number("x", -kFarthest, kFarthest), number("y", -kFarthest, kFarthest)}; }

  // A negative scale mirrors the picture, which leaves a box as it is.
  double scale(std::string_view name) const {
    const double size = std::abs(number(name, -kLargestScale, kLargestScale, 1));
    if (size < kSmallestScale)
      fail(require(name).position, fmt::format("a scale must be at least {}", kSmallestScale));
    return size;
  }

  const SourceFile& file_;
  TagReader tags_;
  Tag tag_;
  Level level_;
  std::vector<SourcePosition> places_;
  std::size_t kinds_ = 0;
  std::size_t formulas_ = 0;
  bool has_slingshot_ = false;
  bool has_objects_ = false;
};

}  // namespace

Level read_level(const SourceFile& file) {
  return LevelReader(file).read();
}

}  // namespace skua::birds
