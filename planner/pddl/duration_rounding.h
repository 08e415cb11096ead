#pragma once

namespace skua::pddl {

/// Plans are written with three decimals, so a valid one may miss a bound on a duration by less than this.
inline constexpr double kDurationRounding = 1e-3;

}  // namespace skua::pddl
