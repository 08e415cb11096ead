// NovPhy's storm: once the first bird is gone, a sheet covers the scene and a wind blows to the right.

#include "physics/birds/kind.h"

namespace skua::birds {

void add_storm(Catalogue& all) {
  static constexpr Look kSheet{"dark_haze", 0x3c4a66, 0x3c4a66, 0.25};
  all.settings.emplace("storm", 3);
  const auto make_force = [](const Rules& rules) -> Force {
    return [wind = rules.setting("storm")](const Subject& subject,
                                           const Emitter& storm) -> std::optional<Point> {
      if (!subject.is_bird_or_block() || !subject.is_moving()) return std::nullopt;
      return storm.turned({wind, 0});
    };
  };
  all.add({.name = "Storm",
           .type = {.category = Category::haze, .look = &kSheet},
           .outline = rectangle(100, 100),
           .make_force = make_force,
           .waits_for_birds = 1});
}

}  // namespace skua::birds
