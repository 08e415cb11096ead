// NovPhy's grey box of moving air, in three strengths that look the same.

#include "physics/birds/kind.h"

namespace skua::birds {

void add_updraught(Catalogue& all) {
  static constexpr Look kGrey{"grey_haze", 0x70747a, 0x70747a, 0.3};
  all.settings.insert({{"updraught", 1.5}, {"strong-updraught", 4}, {"downdraught", -10}});
  for (const auto& [name, setting] : {std::pair{"NonNovelAirTurbulence", "updraught"},
                                      {"NovelAirTurbulence", "strong-updraught"},
                                      {"InverseAirTurbulence", "downdraught"}}) {
    const auto make_force = [key = setting](const Rules& rules) -> Force {
      return [lift = rules.setting(key)](const Subject& subject, const Emitter& box) -> std::optional<Point> {
        if (!subject.is_bird_or_block() || !subject.is_moving() || !subject.reaches(box.outline))
          return std::nullopt;
        return box.turned({0, lift});
      };
    };
    all.add({.name = name,
             .type = {.category = Category::haze, .look = &kGrey},
             .outline = rectangle(0.64, 0.64),
             .make_force = make_force});
  }
}

}  // namespace skua::birds
