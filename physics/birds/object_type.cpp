#include "physics/birds/object_type.h"

#include <algorithm>

#include <fmt/format.h>

#include "physics/birds/kind.h"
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
    for (const auto& kind : catalogue().kinds) {
      if (kind->type.look != nullptr && std::ranges::count(types, kind->type) == 0)
        types.push_back(kind->type);
    }
    return types;
  }();
  return all;
}

std::string ObjectType::label() const {
  constexpr std::array kShapes = {"square_tiny", "rect_tiny",    "rect_small", "rect_medium",
                                  "rect_big",    "square_small", "rect_fat",   "square_hole",
                                  "triang",      "triang_hole",  "circle",     "circle_small"};
  constexpr std::array kSizes = {"small", "medium", "big"};
  if (look != nullptr) {
    if (!can_move()) return std::string(look->name);
    return fmt::format("{}_{}", look->name,
                       category == Category::block
                           ? kShapes[index(shape)]
                           : ObjectType{category, shape, material, pig, bird}.label());
  }
  switch (category) {
    case Category::haze:
      return "haze";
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
