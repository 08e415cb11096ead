#pragma once

// How a tall block would fall over to either side, and what it would meet.

#include "agent/birds/survey.h"

namespace skua::birds {

struct Toppling {
  struct Meeting {
    const Survey::Item* victim;
    double tilt_rad;  ///< Negative to the left.
    double lever_u;   ///< From the foot.
  };

  double inertia = 0;                      ///< About its foot, with what it carries.
  double balance_rad = 0;                  ///< The tilt at which its centre is over its foot.
  double lean_per_s2 = 0;                  ///< The angular acceleration of its weight when it lies flat.
  std::array<double, 2> last_tilts_rad{};  ///< To the left and the right: where something stops it.
  std::vector<Meeting> swept{};
};

/// None unless it is a tall block that stands free: it may carry one thing, but no beam that also rests on
/// another. The survey must have its contacts.
std::optional<Toppling> toppling_of(const Survey::Item& block, const Survey& survey, const Rules& rules);

}  // namespace skua::birds
