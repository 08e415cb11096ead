#pragma once

// Whatever can lose a plan reports here that it did. A task is called unsolvable, and a plan optimal, only
// if nothing has.

#include <cstdint>
#include <string_view>
#include <vector>

#include "support/strong_id.h"

namespace skua::ground {

enum class Loss : std::uint8_t {
  time_grid,
  sampled_durations,
  instant_invariant,
  self_overlap,
  coinciding_actions,
  horizon,
  skipped_durations,
  sampled_controls,
  compression,
  merged_schedules,
  rounded_key,
  symmetry,
  callers_pruning,
  rejected_plan,
  undone_goal,
  guessed_text,
  restated_past,
  stopped_early,
};

/// A clause that can follow "since".
std::string_view describe(Loss loss);

class Losses {
 public:
  void report(Loss loss) { bits_ |= bit_of(loss); }
  void report(Losses others) { bits_ |= others.bits_; }
  bool empty() const { return bits_ == 0; }
  bool is_only(Loss loss) const { return bits_ == bit_of(loss); }
  bool contains(Loss loss) const { return (bits_ & bit_of(loss)) != 0; }
  /// Whether all that was lost lies between the times at which the search may decide.
  bool are_only_in_timing() const;
  std::vector<Loss> list() const;

 private:
  static std::uint32_t bit_of(Loss loss) { return 1U << index(loss); }

  std::uint32_t bits_ = 0;
};

}  // namespace skua::ground
