#include "agent/iceblox/flight.h"

#include <algorithm>
#include <cassert>

namespace skua::iceblox {
namespace {

constexpr int kSlotTicks = 5;
constexpr int kWaitSlots = 2;
constexpr int kHorizonCells = 6;
/// Flames that come this many cells of their travel after the horizon count against a flight that ends there.
constexpr int kAfterCells = 5;
/// A flame that meets a wall is held up for about this long.
constexpr int kStallTicks = 2;
/// A meeting weighs this much less for each slot that it is ahead.
constexpr float kDiscount = 0.9F;
/// In the open, a second way that is as good as the first divides the risk by one more than this.
constexpr float kWorthOfChoice = 2.0F;
/// A way with this many times the risk of the best is no choice.
constexpr float kWorstChoice = 4.0F;
/// The share of those later flames that count even in the open.
constexpr float kLeastShareAfter = 0.1F;

int horizon_ticks(const Situation& now) {
  return kHorizonCells * kCellPx / std::max(now.flame_px_per_tick, now.rules->penguin_px_per_tick);
}

int slots_to_dig(int work_ticks) {
  return work_ticks / kSlotTicks + 1;  // With a tick to turn.
}

float weight_of(int slot) {
  static const std::array weights = [] {
    std::array<float, 32> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = kDiscount * powers[i - 1];
    return powers;
  }();
  return weights.at(static_cast<std::size_t>(slot));
}

/// The longest run from the cell that keeps going away from `origin`, up to `most` steps.
int longest_run(const Board& board, Cell cell, Cell origin, int most) {
  int best = 0;
  for (const Cell direction : kDirections) {
    const Cell next = cell + direction;
    if (best < most && distance(next, origin) > distance(cell, origin) && is_open(board, next))
      best = std::max(best, 1 + longest_run(board, next, origin, most - 1));
  }
  return best;
}

/// The traffic does not go on through a hole. A flame that comes in is shaken off with even odds at each cell
/// that the penguin can run beyond it.
float chance_of_pursuit(const Board& board, Cell hole, Cell origin) {
  constexpr int kLongestPursuit = 5;
  return 1.0F / static_cast<float>(1 << longest_run(board, hole, origin, kLongestPursuit));
}

}  // namespace

int traffic_horizon_ticks(const Situation& now) {
  return horizon_ticks(now) + kAfterCells * kCellPx / now.flame_px_per_tick;
}

int ticks_to_clear(const Situation& now, Cell ice, Cell direction) {
  const int pushes =
      slide_end(now.board, ice, direction) != ice ? 1 : now.rules->pushes_to_break - now.board[ice].cracks;
  return pushes * now.rules->ticks_per_push;
}

Flight::Flight(const Situation& now, const Traffic& traffic, int ticks)
    : now_(now),
      traffic_(traffic),
      phase_ticks_(ticks % kSlotTicks),
      step_slots_(kCellPx / now.rules->penguin_px_per_tick / kSlotTicks),
      horizon_slots_(horizon_ticks(now) / kSlotTicks),
      behind_ticks_((kBurnPx - 1) / now.flame_px_per_tick),
      corner_ticks_(behind_ticks_ + (kBurnPx - 1) / now.rules->penguin_px_per_tick),
      openness_(now.board.size(), -1),
      pursuit_(now.board.size(), {}) {
  assert(step_slots_ * kSlotTicks * now.rules->penguin_px_per_tick == kCellPx);
  const int longest_move = step_slots_ + slots_to_dig(now.rules->pushes_to_break * now.rules->ticks_per_push);
  known_ = {{now.board.size().x, now.board.size().y * (horizon_slots_ + longest_move)}, nullptr};
}

float Flight::risk_of_staying(int ticks) {
  const Cell here = now_.penguin.cell();
  float met = 0;
  traffic_.for_each_at(here, [&](const Traffic::Passage& passage) {
    if (passage.tick > 0 && passage.tick <= ticks) met += passage.total;
  });
  return then(met, 0, here, (ticks - phase_ticks_) / kSlotTicks, 1);
}

float Flight::risk_by(std::size_t way) {
  return risk_of_step(now_.penguin.cell(), 0, way, 1);
}

Flight::Spot& Flight::spot_at(Cell cell, int slot) {
  Spot*& known = known_[{cell.x, cell.y + slot * now_.board.size().y}];
  if (known != nullptr) return *known;
  Spot spot;
  traffic_.for_each_at(cell, [&](const Traffic::Passage& passage) {
    const int later = passage.tick - phase_ticks_ - slot * kSlotTicks;
    if (later <= 0) {
      if (later >= -corner_ticks_ - kStallTicks) spot.arriving += passage.total;
      return;
    }
    spot.staying += passage.total;
    if (later > corner_ticks_) return;
    // A flame that is right behind does not catch a penguin that runs straight on.
    const float outrun = later > behind_ticks_ ? 1 : 0;
    for (std::size_t way = 0; way < kDirections.size(); ++way)
      spot.leaving[way] += passage.total - outrun * passage.by_heading[way];
  });
  return *(known = &spots_.emplace_back(spot));
}

/// From 0 in a nook to 1 where there is room to dodge.
float Flight::openness(Cell cell) {
  constexpr int kReach = 2;
  constexpr float kCellsOfNook = 9;
  constexpr float kCellsOfRoom = 17;
  float& known = openness_[cell];
  if (known >= 0) return known;
  float open = 0;
  for (int x = -kReach; x <= kReach; ++x) {
    for (int y = -kReach; y <= kReach; ++y) open += is_open(now_.board, cell + Cell{x, y}) ? 1 : 0;
  }
  return known = std::clamp((open - kCellsOfNook) / (kCellsOfRoom - kCellsOfNook), 0.0F, 1.0F);
}

/// At or above the cutoff, it is only a lower bound.
float Flight::then(float met, int start_slot, Cell cell, int slot, float cutoff) {
  const float own = std::min(met, 1.0F) * weight_of(start_slot);
  return met >= 1 || own >= cutoff ? own : own + (1 - met) * risk_from(cell, slot);
}

float Flight::risk_of_step(Cell cell, int slot, std::size_t way, float cutoff) {
  const Cell next = cell + kDirections[way];
  if (!now_.board.contains(next) || now_.board[next].ground == Ground::rock) return 1;
  const bool digs = now_.board[next].is_ice();
  const int start = slot + (digs ? slots_to_dig(ticks_to_clear(now_, next, kDirections[way])) : 0);
  const Spot& from = spot_at(cell, start);
  float met = from.leaving[way] + (digs ? std::max(0.0F, spot_at(cell, slot).staying - from.staying) : 0);
  if (met * weight_of(slot) >= cutoff) return cutoff;
  const Spot& to = spot_at(next, start + step_slots_);
  met += to.arriving;
  if (digs && to.staying > 0) {
    float& pursuit = pursuit_[next][way];
    if (pursuit == 0) pursuit = chance_of_pursuit(now_.board, next, cell);
    met += to.staying * pursuit;
  }
  return then(met, slot, next, start + step_slots_, cutoff);
}

float Flight::risk_from(Cell cell, int slot) {
  Spot& here = spot_at(cell, slot);
  if (here.risk) return *here.risk;
  const float weight = weight_of(slot);
  const float staying = weight * std::min(here.staying, 1.0F);
  if (staying <= kNoRisk) return here.risk.emplace(staying);
  if (slot >= horizon_slots_) return here.risk.emplace(staying * (1 + kLeastShareAfter - openness(cell)));
  float best = weight;
  float second = weight;
  for (std::size_t way = 0; way < kDirections.size(); ++way) {
    const float own = risk_of_step(cell, slot, way, std::min(second, kWorstChoice * best));
    if (own <= kNoRisk) return here.risk.emplace(own);
    second = std::min(second, std::max(best, own));
    best = std::min(best, own);
  }
  // By then the penguin will have seen which of two ways is the better. In a nook they end alike.
  if (second < kWorstChoice * best)
    best /= 1 + kWorthOfChoice * openness(cell) * (1 - second / weight) * best / second;
  const float met = std::max(0.0F, here.staying - spot_at(cell, slot + kWaitSlots).staying);
  return here.risk.emplace(std::min(best, then(met, slot, cell, slot + kWaitSlots, best)));
}

}  // namespace skua::iceblox
