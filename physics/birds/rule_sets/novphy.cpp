// In the style of NovPhy, a later build of ANU's game. Only its two larger pigs are known to differ.

#include "physics/birds/rules.h"

namespace skua::birds {

const Rules& novphy_rules() {
  static const Rules known = [] {
    Rules rules = anu_rules();
    rules.name = "novphy";
    BodyRules& big = rules.pigs[index(PigSize::big)];
    big.mass = 1.5;
    big.gravity_scale = 0.5;
    big.kill_only_by_birds(3);
    // In its levels a medium pig rests this much higher than ANU's outline would.
    constexpr double kLowerFootU = 0.004;
    BodyRules& medium = rules.pigs[index(PigSize::medium)];
    medium.outline = placed(medium.outline, {{0, -kLowerFootU}});
    medium.colliders = {Collider::from(medium.outline)};
    return rules;
  }();
  return known;
}

}  // namespace skua::birds
