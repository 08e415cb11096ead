#include "physics/birds/object_type.h"

#include <fmt/core.h>

#include "support/strong_id.h"

namespace skua::birds {

std::string_view colour_of(BirdKind bird) {
  constexpr std::array kColours = {"red", "blue", "yellow", "black", "white"};
  return kColours[index(bird)];
}

const std::vector<ObjectType>& all_object_types() {
  static const std::vector<ObjectType> all = [] {
    std::vector<ObjectType> types;
    for (const Material material : IdRange<Material>(kMaterialNames.size())) {
      for (const BlockShape shape : IdRange<BlockShape>(kShapeNames.size()))
        types.push_back({Category::block, shape, material});
    }
    for (const PigSize size : IdRange<PigSize>(kPigNames.size()))
      types.push_back({.category = Category::pig, .pig = size});
    for (const BirdKind kind : IdRange<BirdKind>(kBirdNames.size()))
      types.push_back({.category = Category::bird, .bird = kind});
    for (const Category category :
         {Category::tnt, Category::egg, Category::platform, Category::slingshot, Category::ground})
      types.push_back({category});
    return types;
  }();
  return all;
}

std::string ObjectType::label() const {
  constexpr std::array kShapes = {"square_tiny", "rect_tiny",    "rect_small", "rect_medium",
                                  "rect_big",    "square_small", "rect_fat",   "square_hole",
                                  "triang",      "triang_hole",  "circle",     "circle_small"};
  constexpr std::array kSizes = {"small", "medium", "big"};
  switch (category) {
    case Category::ground:
      return "Ground";
    case Category::slingshot:
      return "Slingshot";
    case Category::platform:
      return "Platform";
    case Category::tnt:
      return "TNT";
    case Category::egg:
      return "Egg";
    case Category::block:
      return fmt::format("{}_{}", kMaterialNames[index(material)], kShapes[index(shape)]);
    case Category::pig:
      return fmt::format("pig_basic_{}", kSizes[index(pig)]);
    case Category::bird:
      return fmt::format("bird_{}", colour_of(bird));
  }
  return "";
}

}  // namespace skua::birds
