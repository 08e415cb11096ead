#include "physics/birds/view/colour_map.h"

#include <algorithm>

#include "support/strong_id.h"

namespace skua::birds {
namespace {

/// The commonest colours of the real game's pictures in per cent, averaged over shapes, as measured from
/// Phy-Q's base map.
ColourMap main_colours(const ObjectType& type) {
  static const std::array<ColourMap, kMaterialNames.size()> materials = {
      ColourMap{{136, 35}, {240, 22}, {172, 13}, {204, 7}, {245, 6}, {208, 6}, {21, 4}},
      ColourMap{{73, 37}, {182, 29}, {146, 23}, {219, 6}, {109, 3}},
      ColourMap{{19, 31}, {123, 24}, {87, 20}, {255, 10}, {155, 5}, {91, 2}, {55, 2}}};
  static const std::array<ColourMap, kBirdNames.size()> birds = {
      ColourMap{{0, 27}, {250, 24}, {244, 9}, {36, 6}, {240, 3}, {255, 3}, {182, 3}},
      ColourMap{{119, 40}, {0, 22}, {36, 6}, {82, 5}, {41, 4}, {4, 2}, {78, 2}},
      ColourMap{{248, 59}, {36, 9}, {0, 3}, {180, 2}, {219, 2}, {255, 2}, {109, 2}},
      ColourMap{{73, 68}, {36, 15}, {0, 11}, {109, 1}, {255, 1}},
      ColourMap{{36, 32}, {255, 22}, {21, 18}, {254, 11}, {0, 3}, {218, 2}, {109, 2}}};
  if (type.look != nullptr) {
    const std::uint32_t rgb = type.look->fill;
    return {{static_cast<int>((rgb >> 16 & 0xe0) | (rgb >> 11 & 0x1c) | (rgb >> 6 & 0x3)), 1}};
  }
  switch (type.category) {
    case Category::block:
      return materials[index(type.material)];
    case Category::bird:
      return birds[index(type.bird)];
    case Category::pig:
      return {{125, 53}, {36, 8}, {84, 6}, {88, 5}, {121, 4}, {4, 3}, {80, 3}};
    case Category::tnt:
      return {{205, 15}, {68, 12}, {172, 9}, {209, 8}, {136, 8}, {104, 8}, {32, 4}};
    case Category::platform:
      return {{36, 56}, {68, 34}, {32, 5}, {141, 2}, {104, 1}};
    case Category::egg:
      return {{255, 1}};  // Not measured.
    default:
      return {};
  }
}

double overlap(const ColourMap& first, const ColourMap& second) {
  double sum = 0;
  for (const ColourShare& a : first) {
    for (const ColourShare& b : second) sum += a.colour == b.colour ? std::min(a.share, b.share) : 0;
  }
  return sum;
}

}  // namespace

ColourMap colour_map_of(const ObjectType& type) {
  ColourMap colours = main_colours(type);
  double total = 0;
  for (const ColourShare& entry : colours) total += entry.share;
  for (ColourShare& entry : colours) entry.share /= total;
  return colours;
}

std::vector<ObjectType> types_coloured_like(const ColourMap& colours) {
  constexpr double kLeastOverlap = 0.35;
  std::vector<ObjectType> types;
  double best = kLeastOverlap;
  for (const ObjectType& type : all_object_types()) {
    const double shared = overlap(colours, colour_map_of(type));
    if (shared > best) types.clear();
    best = std::max(best, shared);
    if (shared == best) types.push_back(type);
  }
  return types;
}

}  // namespace skua::birds
