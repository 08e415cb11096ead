// NovPhy's gravity that points up. Nothing is drawn for it.

#include "physics/birds/kind.h"

namespace skua::birds {

void add_inverse_gravity(Catalogue& all) {
  all.settings.emplace("inverse-gravity", 6);
  const auto make_force = [](const Rules& rules) -> Force {
    return [change_u_per_s2 = rules.world.gravity_u_per_s2 + rules.setting("inverse-gravity")](
               const Subject& subject, const Emitter& /*source*/) {
      return Point{0, change_u_per_s2 * subject.body.gravity_scale * subject.body.mass};
    };
  };
  all.add({.name = "InverseGravity", .make_force = make_force, .needs_ceiling = true});
}

}  // namespace skua::birds
