#pragma once

// Times are decimals, so that a printed plan reads back exactly. They have nine places, or as many as fit
// in the fifteen digits that a double holds: five for a time in Unix seconds.

#include <cmath>

namespace skua::pddl {

/// A crossing this close before a decision belongs to the decision's instant.
inline constexpr double kTimeTolerance = 1e-7;
/// Crossings this close are simultaneous.
inline constexpr double kSameInstant = 1e-9;
inline constexpr double kFinestTicksPerUnit = 1e9;

/// How many distinct times there are in one unit of time, around `time`.
inline double ticks_per_unit(double time) {
  constexpr double kMostTicks = 1e15;
  double ticks = kFinestTicksPerUnit;
  while (ticks > 1 && std::abs(time) * ticks > kMostTicks) ticks /= 10;
  return ticks;
}

inline double round_time(double time) {
  const double ticks = ticks_per_unit(time);
  return std::nearbyint(time * ticks) / ticks;
}

/// The difference of two times, without the error that their size would give it.
inline double time_between(double earlier, double later) {
  const double ticks = ticks_per_unit(later);
  return ticks == kFinestTicksPerUnit ? later - earlier : std::nearbyint((later - earlier) * ticks) / ticks;
}

/// A time that is clearly later than `time`, and as near to it as can be.
inline double just_after(double time) {
  const double ticks = ticks_per_unit(time);
  return time + (ticks * kTimeTolerance > 1 ? 2 * kTimeTolerance : 2 / ticks);
}

}  // namespace skua::pddl
