#pragma once

// The safest flight through the flames' traffic, by dynamic programming over cells and slots of time.

#include <deque>
#include <optional>

#include "agent/iceblox/traffic.h"

namespace skua::iceblox {

/// A risk this small is not worth lowering.
inline constexpr float kNoRisk = 4e-4F;

/// How far ahead a Flight needs the traffic.
int traffic_horizon_ticks(const Situation& now);
/// Until the ice is out of the way, for a penguin that faces it.
int ticks_to_clear(const Situation& now, Cell ice, Cell direction);

/// A risk is the chance of being caught, lowered where the penguin could still react to what it sees.
class Flight {
 public:
  /// The penguin can set off after `ticks`, and at whole slots before or after that.
  Flight(const Situation& now, const Traffic& traffic, int ticks);

  float risk_of_staying(int ticks);
  /// If it sets off now this way, which is a place in kDirections.
  float risk_by(std::size_t way);

 private:
  /// The flames that a penguin would meet at one cell and slot.
  struct Spot {
    float arriving = 0;
    float staying = 0;  ///< For good.
    std::array<float, kDirections.size()> leaving{};
    std::optional<float> risk{};
  };

  Spot& spot_at(Cell cell, int slot);
  float risk_from(Cell cell, int slot);
  float risk_of_step(Cell cell, int slot, std::size_t way, float cutoff);
  float then(float met, int start_slot, Cell cell, int slot, float cutoff);
  float openness(Cell cell);

  const Situation& now_;
  const Traffic& traffic_;
  int phase_ticks_;
  int step_slots_;
  int horizon_slots_;
  int behind_ticks_;  ///< A flame that reaches a cell this soon after the penguin has left it catches it.
  int corner_ticks_;  ///< The same, if their ways differ.
  std::deque<Spot> spots_;
  Grid<Spot*> known_;  ///< A board for each slot.
  Grid<float> openness_;
  Grid<std::array<float, kDirections.size()>> pursuit_;
};

}  // namespace skua::iceblox
