#pragma once

// Durations that the world chooses. docs/acting.md says what is checked for them.

#include <map>
#include <string>

namespace skua {

/// How long the world may take over an action, as factors of the duration that the model gives.
struct DurationRange {
  double least = 1;
  double most = 1;
};

/// By the action's name. "*" stands for every other action whose duration the model fixes.
using DurationRanges = std::map<std::string, DurationRange>;

}  // namespace skua
