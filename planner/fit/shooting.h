#pragma once

// Multiple shooting. Where errors grow fast, one long run soon says nothing about the constants. So the
// record is cut into pieces that begin at the readings, and the gaps between them are then closed bit by bit.

#include <optional>

#include "planner/fit/estimator.h"

namespace skua::fitting {

struct Shot {
  Estimator estimator;
  Hypothesis hypothesis;
};

/// Empty if the record is too short to cut, or nothing flows.
std::optional<Shot> search_in_pieces(Replay& replay, const Unknowns& unknowns, const Evidence& evidence);

}  // namespace skua::fitting
