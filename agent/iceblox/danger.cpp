#include "agent/iceblox/danger.h"

#include <algorithm>

#include "support/strong_id.h"

namespace skua::iceblox {
namespace {

constexpr float kSafeRisk = 1e-3F;
constexpr float kAboutAsSafe = 1.1F;

/// Whether the block, which starts to slide after `delay` ticks, puts the flame out whichever way that turns.
bool is_sure_to_quench(const Situation& now, Mover block, Cell end, int delay, const Mover& flame) {
  for (int tick = delay; block.px != end * kCellPx; ++tick) {
    block.px = block.px + block.facing * kBlockPxPerTick;
    const int travel_px = tick * now.flame_px_per_tick;
    const int known_px = std::min(travel_px, flame.px_to_go());
    if (block.is_within(kQuenchPx - (travel_px - known_px), {flame.px + flame.facing * known_px}))
      return true;
  }
  return false;
}

void land(Situation& now, const SlidingBlock& block, int delay) {
  const Cell end = slide_end(now.board, block.cell(), block.facing);
  std::erase_if(now.flames,
                [&](const Mover& flame) { return is_sure_to_quench(now, block, end, delay, flame); });
  // A flame that may dodge the block is followed as if it were not there.
  if (std::ranges::count(now.flames, end, &Mover::cell) == 0) now.board[end] = {block.ground};
}

Situation with_blocks_landed(Situation now) {
  for (const SlidingBlock& block : now.blocks) land(now, block, 0);
  return now;
}

}  // namespace

Danger::Danger(const Situation& now)
    : now_(with_blocks_landed(now)),
      traffic_(now_, {}, traffic_horizon_ticks(now_)),
      flight_(now_, traffic_, 0) {}

float Danger::risk_of_clearing(Cell direction) const {
  const Cell ice = now_.penguin.cell() + direction;
  const int turn_ticks = now_.penguin.facing == direction ? 0 : 1;
  const int ticks = turn_ticks + ticks_to_clear(now_, ice, direction);
  Situation then = now_;
  then.board[ice] = {};
  if (slide_end(now_.board, ice, direction) != ice)
    land(then, {{ice * kCellPx, direction}, now_.board[ice].ground}, turn_ticks);
  const Traffic traffic(then, {ice, ticks - now_.rules->ticks_per_push}, traffic_horizon_ticks(now_));
  return Flight(then, traffic, ticks).risk_of_staying(ticks);
}

float Danger::assess(Key key) const {
  if (now_.walks_with(key)) return flight_.risk_by(index(key));
  if (key == Key::none) return flight_.risk_of_staying(kPauseTicks);
  const Cell direction = key == Key::push ? now_.penguin.facing : kDirections[index(key)];
  const Cell ice = now_.penguin.cell() + direction;
  if (!now_.board.contains(ice) || !now_.board[ice].is_ice() ||
      (key != Key::push && direction == now_.penguin.facing))
    return risk(Key::none);
  const int push_ticks = now_.rules->ticks_per_push;
  if (key == Key::push && ticks_to_clear(now_, ice, direction) == push_ticks)
    return risk_of_clearing(direction);
  // It may go on until the ice is gone, or change its mind.
  const float staying = risk(Key::none);
  return staying <= kSafeRisk ? staying : std::min(staying, risk_of_clearing(direction));
}

float Danger::risk(Key key) const {
  std::optional<float>& known = risks_[index(key)];
  if (!known) known = assess(key);
  return *known;
}

bool Danger::is_safe(Key key) const {
  return risk(key) <= kSafeRisk;
}

bool Danger::allows(Key key, double daring) const {
  return risk(key) <= daring * kSafeRisk || risk(key) <= kAboutAsSafe * risk(escape());
}

Key Danger::escape() const {
  Key best = Key::none;
  if (is_safe(best)) return best;
  for (const Key key : {Key::push, Key::up, Key::down, Key::left, Key::right}) {
    if (risk(best) > kNoRisk && risk(key) < risk(best)) best = key;
  }
  return best;
}

Grid<int> tolls_in(const Situation& now) {
  constexpr int kWideBerthCells = 4;
  constexpr int kTollPerCell = 2;
  Grid<int> tolls(now.board.size(), 0);
  std::vector<std::pair<Cell, int>> queue;
  const auto charge = [&](Cell cell, int toll) {
    if (!is_open(now.board, cell) || tolls[cell] >= toll) return;
    tolls[cell] = toll;
    queue.emplace_back(cell, toll);
  };
  for (const Mover& flame : now.flames) {
    charge(flame.cell(), kTollPerCell * kWideBerthCells);
    if (flame.px_to_go() > kBurnPx) charge(flame.cell() - flame.facing, kTollPerCell * kWideBerthCells);
  }
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const auto [cell, toll] = queue[i];
    for (const Cell direction : kDirections) charge(cell + direction, toll - kTollPerCell);
  }
  return tolls;
}

}  // namespace skua::iceblox
