#pragma once

// The dots of a free flight, as evidence for the planner's fitting.

#include "agent/birds/beliefs/theory.h"
#include "planner/fit/laws/study.h"

namespace skua::birds {

/// In the frame of the models.
struct Flight {
  BirdKind bird = BirdKind::red;
  Shot shot{};
  Point pivot{};
  std::vector<Point> dots{};
  double dot_error_u = 0;
  Influences influences{};
  /// Before each step: the smoothest path through the dots.
  std::vector<Motion> path{};
};

inline constexpr std::size_t kFewestDots = 4;
inline constexpr std::size_t kMostDots = 60;

/// Sets the path.
void trace(Flight& flight, const Rules& told);

/// One for each axis, with no values yet. The rates are the accelerations, and the constants are the factors
/// of gravity and of the launch speed.
std::array<fitting::Track, 2> tracks_of(const Flight& flight, const Rules& told);

}  // namespace skua::birds
