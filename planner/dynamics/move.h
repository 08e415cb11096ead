#pragma once

#include <optional>

#include "planner/ground/task.h"

namespace skua::dynamics {

using ground::ActionId;

/// A choice in a state: an action taken one or more times, or a way to let time pass.
enum class Move : std::uint32_t {
  wait = UINT32_MAX,        ///< To the next point of the grid, or to a decision that comes sooner.
  skip = UINT32_MAX - 1,    ///< To the next time at which anything changes, or the last step before an event.
  stride = UINT32_MAX - 2,  ///< Half as far as `skip`, so that waits of any length take few moves.
};

/// An action at its time. The start and the end of a durative action are two steps.
struct Step {
  double time;
  ActionId action;
  bool operator==(const Step&) const = default;
};

inline constexpr std::uint32_t kActionBits = 25;
inline constexpr std::uint32_t kMaxRepeats = 127;

constexpr Move move_of(ActionId action, std::uint32_t repeats = 1) {
  return static_cast<Move>(static_cast<std::uint32_t>(action) | (repeats - 1) << kActionBits);
}
constexpr std::optional<ActionId> action_of(Move move) {
  return move >= Move::stride ? std::nullopt
                              : std::optional(static_cast<ActionId>(index(move) & ((1U << kActionBits) - 1)));
}
/// Of a move that is an action.
constexpr std::uint32_t repeats_of(Move move) {
  return (static_cast<std::uint32_t>(move) >> kActionBits) + 1;
}

}  // namespace skua::dynamics
