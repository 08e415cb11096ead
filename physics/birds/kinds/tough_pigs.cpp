// NovPhy's big pigs that die of another number of birds than the usual one, and look the same.

#include "physics/birds/kind.h"

namespace skua::birds {

void add_tough_pigs(Catalogue& all) {
  for (const auto& [name, birds] : {std::pair{"BasicBigTwoShots", 2}, {"BasicBigFourShots", 4}}) {
    all.add({.element = "Pig",
             .name = name,
             .type = {.category = Category::pig, .pig = PigSize::big},
             .adapt = [count = birds](BodyRules& body, const Rules& /*rules*/) {
               body.kill_only_by_birds(count);
             }});
  }
}

}  // namespace skua::birds
