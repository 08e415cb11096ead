// NovPhy's magnet: a wooden ball that repels wood and attracts birds and other blocks, the more the farther
// they are.

#include "physics/birds/kind.h"

namespace skua::birds {

void add_magnet(Catalogue& all) {
  all.settings.insert({{"magnet", 15}, {"magnet-radius", 4}});
  const auto make_force = [](const Rules& rules) -> Force {
    return [pull_per_u = rules.setting("magnet"), radius_u = rules.setting("magnet-radius")](
               const Subject& subject, const Emitter& magnet) -> std::optional<Point> {
      const Point way = magnet.pose.position - subject.position;
      if (!subject.is_bird_or_block() || way.length() > radius_u) return std::nullopt;
      const bool is_wood =
          subject.type.category == Category::block && subject.type.material == Material::wood;
      return way * (subject.has_hit_source ? 0 : is_wood ? -pull_per_u : pull_per_u);
    };
  };
  all.add({.name = "Magnet", .type = {.shape = BlockShape::circle}, .make_force = make_force});
}

}  // namespace skua::birds
