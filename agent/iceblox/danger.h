#pragma once

// The risk of each key: the chance of being caught in the next seconds, if the penguin flees as well as it
// can afterwards.

#include <optional>

#include "agent/iceblox/flight.h"

namespace skua::iceblox {

/// Standing still is judged as if it lasted this long. A penguin that left at the last tick would have a
/// flame so close behind that it could neither turn nor dig.
inline constexpr int kPauseTicks = 5;

class Danger {
 public:
  explicit Danger(const Situation& now);
  Danger(const Danger&) = delete;
  Danger& operator=(const Danger&) = delete;

  bool is_safe(Key key) const;
  /// Whether the key is safe, or about as safe as any other. It takes `daring` times the safe risk.
  bool allows(Key key, double daring) const;
  /// To wait if that is safe, or else the key with the least risk.
  Key escape() const;

 private:
  float risk(Key key) const;
  float assess(Key key) const;
  float risk_of_clearing(Cell direction) const;

  Situation now_;  ///< As if the sliding blocks had stopped.
  Traffic traffic_;
  mutable Flight flight_;
  mutable std::array<std::optional<float>, 6> risks_;  ///< By key.
};

/// What a route should pay to pass each cell.
Grid<int> tolls_in(const Situation& now);

}  // namespace skua::iceblox
