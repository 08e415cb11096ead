#pragma once

#include "agent/birds/survey.h"

namespace skua::birds {

/// The x of each place where a tap could pay: bombs near the pigs and the TNT, and the other powers on the
/// way to them. An only bird gets more, since it has to win and no time goes on planning for others.
std::vector<double> tap_marks(BirdKind kind, const std::vector<const Survey::Item*>& solids,
                              double first_tap_x, bool is_only_bird);

}  // namespace skua::birds
