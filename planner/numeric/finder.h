#pragma once

// Ways to a first plan of a task with numbers and no time, for where best-first search drowns among states
// that differ only by amounts. None is complete, and none proves anything.

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "planner/heuristics/evaluator.h"
#include "support/work.h"

namespace skua::numeric {

using Actions = std::vector<ground::ActionId>;

class Finder {
 public:
  Finder() = default;
  Finder(const Finder&) = delete;
  Finder& operator=(const Finder&) = delete;
  virtual ~Finder() = default;

  /// Does a small piece of work, and returns a plan if that has found one. It may then be asked for another.
  virtual std::optional<Actions> step() = 0;
  virtual Work work() const = 0;
};

/// Works back from one goal at a time to what it needs, and keeps each stock for the step that it was got
/// for.
std::unique_ptr<Finder> make_pursuit(const heuristics::Context& context, std::uint64_t seed);

enum class Cycles : bool { ignored, repeated };

/// Makes long random moves from an archive that has few states of each kind, and learns the cycles of moves
/// that build up a stock.
std::unique_ptr<Finder> make_roaming(const heuristics::Context& context, std::uint64_t seed, Cycles cycles);

}  // namespace skua::numeric
