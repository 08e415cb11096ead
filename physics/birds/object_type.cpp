#include "physics/birds/object_type.h"

#include <fmt/core.h>

#include "support/strong_id.h"

namespace skua::birds {

std::string_view colour_of(BirdKind bird) {
  constexpr std::array kColours = {"red", "blue", "yellow", "black", "white"};
  return kColours[index(bird)];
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
