#pragma once

// Effort is counted in work, not in seconds, so that a result is the same on any machine.

#include <cstddef>

namespace skua {

/// One unit is about what it takes to visit one node of a relaxation.
using Work = std::size_t;

/// On the machine on which the counts were weighed.
inline constexpr Work kWorkPerSecond = 100'000'000;

}  // namespace skua
