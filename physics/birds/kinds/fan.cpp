// NovPhy's fan: a fixed wheel, with a strong wind in a narrow band to both sides of it.

#include "physics/birds/kind.h"

namespace skua::birds {

void add_fan(Catalogue& all) {
  static constexpr Look kWheel{
      "wheel", 0x4f7f96, 0x24404e, 1,
      R"(<path d="M-.9 0H.9M0 -.9V.9M-.64 -.64L.64 .64M-.64 .64L.64 -.64" stroke="#e8f1f5" stroke-width=".14"/>)"};
  all.settings.insert({{"fan", 50}, {"fan-width", 8}, {"fan-height", 1}});
  const auto make_force = [](const Rules& rules) -> Force {
    return [wind = rules.setting("fan"),
            band = rectangle(rules.setting("fan-width"), rules.setting("fan-height"))](
               const Subject& subject, const Emitter& fan) -> std::optional<Point> {
      if (!subject.reaches(placed(band, fan.pose))) return std::nullopt;
      // A push for each collider gives a bird the acceleration that was recorded in the game.
      return fan.turned({wind * static_cast<double>(subject.body.colliders.size()), 0});
    };
  };
  all.add({.name = "Fan",
           .type = {.category = Category::platform, .look = &kWheel},
           .outline = Circle{{}, 0.385}.outline(),
           .make_force = make_force});
}

}  // namespace skua::birds
