#pragma once

#include <string>
#include <vector>

#include "physics/birds/rules.h"
#include "support/text.h"

namespace skua::birds {

/// Switches a quirk off. Throws std::invalid_argument, which lists the names.
inline void mend(Quirks& quirks, std::string_view name) {
  const std::vector<std::string> names{"material-life", "second-colliders", "round-density", "repeated-pay"};
  constexpr std::array kQuirks = {&Quirks::material_leaves_life, &Quirks::second_colliders,
                                  &Quirks::round_things_miss_density, &Quirks::deaths_pay_again};
  quirks.*kQuirks[place_among(name, names)] = false;
}

}  // namespace skua::birds
