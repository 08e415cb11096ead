#pragma once

// Explaining the dots of free flights, by least squares: first with constants, and then with structure.

#include <span>

#include "agent/birds/beliefs/theory.h"
#include "physics/birds/game.h"

namespace skua::birds {

struct Flight {
  Scene scene;
  Shot shot;
  std::vector<Point> dots;
  double dot_error_u;
};

/// How far the worst dot lies from where the theory puts it.
double worst_miss_u(const Theory& theory, const Flight& flight, const Rules& told);

/// A theory that fits the flights clearly better than `held` does, if there is one. `told` are the rules
/// without any theory. With `refines`, the numbers of `held` are fitted afresh even for a small gain.
std::optional<Theory> explain_flights(std::span<const Flight> flights, const Theory& held, const Rules& told,
                                      bool refines);

}  // namespace skua::birds
