#include "agent/iceblox/traffic.h"

#include <algorithm>

#include "support/strong_id.h"

namespace skua::iceblox {
namespace {

/// A wanderer picks a way after 1 to 4 cells.
constexpr float kChanceOfPick = 0.4F;
/// A chaser turns to a penguin that is in line with it. One that is not in line now may be by then.
constexpr float kChanceOfChaseInLine = 0.5F;
constexpr float kChanceOfChase = 0.15F;
/// Beside the penguin. Farther off, more is.
constexpr float kNegligibleTraffic = 1e-3F;

float chance_of_chase(Cell to_penguin, Cell direction) {
  const int steps = distance(to_penguin, {});
  if (to_penguin == direction * steps) return kChanceOfChaseInLine;
  return distance(to_penguin, direction) < steps ? kChanceOfChase : 0;
}

}  // namespace

Traffic::Traffic(const Situation& now, const Opening& opening, int horizon_ticks)
    : latest_(now.board.size(), kNone) {
  const int cell_ticks = kCellPx / now.flame_px_per_tick;
  constexpr std::size_t kUsualPassages = 256;
  passages_.reserve(kUsualPassages);
  for (const Mover& flame : now.flames) {
    const std::size_t heading = index(arrow_for(flame.facing));
    const int arrival = flame.px_to_go() / now.flame_px_per_tick;
    const Cell behind = flame.cell() - flame.facing;
    if (arrival > 0 && now.board.contains(behind)) add(behind, arrival - cell_ticks, heading, 1);
    add(flame.cell(), arrival, heading, 1);
  }
  // New passages go to the end, so this goes through them cell by cell of the flames' travel.
  for (std::size_t i = 0; i < passages_.size(); ++i) {
    const Passage& passage = passages_[i];
    if (passage.tick >= 0 && passage.tick + cell_ticks <= horizon_ticks &&
        passage.total >
            kNegligibleTraffic * static_cast<float>(1 + distance(passage.cell, now.penguin.cell())) &&
        now.board[passage.cell].is_open())
      spread(now, opening, passage);
  }
}

void Traffic::add(Cell cell, int tick, std::size_t heading, float chance) {
  int& latest = latest_[cell];
  if (latest == kNone || passages_[static_cast<std::size_t>(latest)].tick != tick) {
    passages_.push_back({cell, tick, latest});
    latest = static_cast<int>(passages_.size()) - 1;
  }
  Passage& passage = passages_[static_cast<std::size_t>(latest)];
  passage.total += chance;
  passage.by_heading[heading] += chance;
}

void Traffic::spread(const Situation& now, const Opening& opening, Passage from) {
  const int tick = from.tick + kCellPx / now.flame_px_per_tick;
  const bool chases = now.rules->flames_chase;
  const float goes_on = chases ? 1 - kChanceOfChase : 1 - kChanceOfPick;
  std::array<bool, kDirections.size()> is_free{};
  float ways = 0;
  float picking = from.total;
  for (std::size_t way = 0; way < kDirections.size(); ++way) {
    const Cell next = from.cell + kDirections[way];
    is_free[way] = is_open(now.board, next) && (next != opening.cell || tick > opening.tick);
    if (!is_free[way]) continue;
    ++ways;
    picking -= goes_on * from.by_heading[way];
  }
  if (ways == 0) add(from.cell, tick, 0, from.total);
  for (std::size_t way = 0; way < kDirections.size(); ++way) {
    const Cell next = from.cell + kDirections[way];
    if (!is_free[way] && !(now.board.contains(next) && now.board[next].is_ice())) continue;
    const float chance = goes_on * from.by_heading[way] + picking / (is_free[way] ? ways : ways + 1);
    const float chase = chases ? chance_of_chase(now.penguin.cell() - from.cell, kDirections[way]) : 0;
    add(next, tick, way, std::max(chance, chase * from.total));
  }
}

}  // namespace skua::iceblox
