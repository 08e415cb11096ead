#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace skua::birds {

/// A haze is seen but is not solid.
enum class Category : std::uint8_t { ground, slingshot, haze, platform, block, pig, tnt, bird, egg };
enum class Material : std::uint8_t { wood, stone, ice };
enum class BirdKind : std::uint8_t { red, blue, yellow, black, white };
enum class PigSize : std::uint8_t { small, medium, big };
enum class BlockShape : std::uint8_t {
  square_tiny,
  rect_tiny,
  rect_small,
  rect_medium,
  rect_big,
  square_small,
  rect_fat,
  square_hole,
  triangle,
  triangle_hole,
  circle,
  circle_small,
};

// The names in level files, in the order of the enumerators.
inline constexpr auto kMaterialNames = std::to_array<std::string_view>({"wood", "stone", "ice"});
inline constexpr auto kBirdNames =
    std::to_array<std::string_view>({"BirdRed", "BirdBlue", "BirdYellow", "BirdBlack", "BirdWhite"});
inline constexpr auto kPigNames = std::to_array<std::string_view>({"BasicSmall", "BasicMedium", "BasicBig"});
inline constexpr auto kShapeNames = std::to_array<std::string_view>(
    {"SquareTiny", "RectTiny", "RectSmall", "RectMedium", "RectBig", "SquareSmall", "RectFat", "SquareHole",
     "Triangle", "TriangleHole", "Circle", "CircleSmall"});

/// An appearance that the usual objects do not have. It says nothing of how the object behaves.
struct Look {
  std::string_view name;
  std::uint32_t fill;  ///< 0xRRGGBB
  std::uint32_t edge;
  double opacity = 1;
  std::string_view details{};  ///< SVG, for a body that spans -1 to 1.
};

/// What an object is. Only the fields of its category have a meaning.
struct ObjectType {
  Category category = Category::block;
  BlockShape shape = BlockShape::square_tiny;
  Material material = Material::wood;
  PigSize pig = PigSize::small;
  BirdKind bird = BirdKind::red;
  const Look* look = nullptr;
  bool operator==(const ObjectType&) const = default;

  /// As the real game labels it, without the number of the picture: `wood_rect_fat`, `bird_red`, `TNT`.
  std::string label() const;
  bool can_move() const { return category > Category::platform; }
};

std::string_view colour_of(BirdKind bird);

/// Every type that can appear in a scene.
const std::vector<ObjectType>& all_object_types();

}  // namespace skua::birds
