// In the style of NovPhy, a later build of ANU's game. Only its big pig is known to differ.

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
    // These are not published. With ANU's drag and its rough ball, which stalls on a slope, most rolling
    // tasks could not be won. So the ball is round here, with a small flat at the top and the bottom that
    // keeps it from creeping.
    rules.blocks[index(BlockShape::circle)].body.colliders = {{{rectangle(0.08, 0.75)}, Circle{{}, 0.384}}};
    for (BlockRules& block : rules.blocks) block.body.linear_drag = 0;
    return rules;
  }();
  return known;
}

}  // namespace skua::birds
