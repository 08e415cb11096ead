// NovPhy's pigs and blocks of a new colour.

#include "physics/birds/kind.h"

namespace skua::birds {

void add_pink(Catalogue& all) {
  static constexpr Look kPink{"pink", 0xf56fd0, 0x9c2a7d};
  all.settings.insert({{"pink-circle-mass", 1.125},
                       {"pink-circle-life", 23.4},
                       {"pink-rect-mass", 0.75},
                       {"pink-rect-life", 10}});
  for (const auto& [name, size] : {std::pair{"PinkPig", PigSize::small},
                                   {"PinkMediumPig", PigSize::medium},
                                   {"PinkBigPig", PigSize::big}})
    all.add({"Pig", name, {.category = Category::pig, .pig = size, .look = &kPink}});
  const auto set_by = [](const std::string& stem) {
    return [stem](BodyRules& body, const Rules& rules) {
      body.mass = std::max(0.01, rules.setting(stem + "-mass"));
      body.life = std::max(0.0, rules.setting(stem + "-life"));
    };
  };
  all.add({.name = "PinkCircle",
           .type = {.shape = BlockShape::circle, .look = &kPink},
           .adapt = set_by("pink-circle")});
  all.add({.name = "PinkRectFat",
           .type = {.shape = BlockShape::rect_fat, .look = &kPink},
           .adapt = set_by("pink-rect")});
  all.add({.name = "PinkSquareHole", .type = {.shape = BlockShape::square_hole, .look = &kPink}});
}

}  // namespace skua::birds
