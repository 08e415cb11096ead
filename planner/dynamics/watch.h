#pragma once

#include <cstdint>

namespace skua::dynamics {

/// What may end a wait before its time.
enum class Watch : std::uint8_t {
  nothing,
  /// An action or the goal becomes possible, or the last moment before an invariant breaks has come.
  decisions,
  /// As `decisions`, or a comparison that some action needs becomes true. A pump is best switched off then,
  /// although nothing that needs the full tank is possible until it is off.
  thresholds,
  /// As `decisions`, or an event fires or a timed effect applies; or one step remains before an event or a
  /// broken invariant.
  changes,
};

}  // namespace skua::dynamics
