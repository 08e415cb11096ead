#pragma once

// When the steps of a plan may be taken, for an executive that does not go by the clock. docs/acting.md says
// what is proved.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <skua/model.h>

namespace skua {

/// Something that has to happen first: the start or the end of a step, or a timed fact.
struct Wait {
  std::optional<std::size_t> step = std::nullopt;  ///< Its place in the plan. Empty for a timed fact.
  bool is_end = false;                             ///< An instantaneous action has only a start.
  std::string timed_fact{};
  double time = 0;  ///< When it happens in the plan as written.
  double gap = 0;   ///< The least time that must pass after it.
  /// Set where values change meanwhile, so that too long a wait would do harm as well.
  std::optional<double> most_gap = std::nullopt;
};

/// Of one step, with the duration that the plan gives it.
struct Ordering {
  std::vector<Wait> waits_for{};
  std::vector<Wait> end_waits_for{};
  /// The window for its start.
  double earliest = 0;
  std::optional<double> latest = std::nullopt;
};

/// A schedule that keeps all the waits and windows is a valid plan. No wait follows from the others.
struct Orderings {
  std::vector<Ordering> steps{};  ///< In the order of the plan's.
  Ordering end{};                 ///< When the goal holds.
  bool is_proved = true;          ///< If not, that has only been tried.
};

struct OrderingOptions {
  TimeOptions time{};
  /// Where values change between two steps, their gap is kept exactly. This widens it as far as trials allow.
  bool widen = false;
  std::uint64_t seed = 0;
  RunLimits limits{};
};

/// Throws Error if the plan is invalid.
Orderings orderings(const Task& task, const TimedPlan& plan, const OrderingOptions& options = {});

}  // namespace skua
