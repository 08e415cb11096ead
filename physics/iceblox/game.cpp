#include "physics/iceblox/game.h"

#include <algorithm>

#include "support/strong_id.h"

namespace skua::iceblox {
namespace {

constexpr int kTicksToRevive = 30;
constexpr int kAlignedWithinPx = 2;
constexpr int kMostCellsStraightOn = 4;
constexpr int kNearestEntryCells = 4;

int sign(int value) {
  return value < 0 ? -1 : 1;
}

}  // namespace

Key arrow_for(Cell direction) {
  return static_cast<Key>(std::ranges::find(kDirections, direction) - kDirections.begin());
}

Cell Mover::cell() const {
  // A flame that is coming in may be a cell outside the board.
  const auto along = [](int place_px, int heading) {
    return (place_px + kCellPx + (heading > 0 ? kCellPx - 1 : 0)) / kCellPx - 1;
  };
  return {along(px.x, facing.x), along(px.y, facing.y)};
}

bool Situation::walks_with(Key key) const {
  if (key >= Key::push) return false;
  const Cell next = penguin.cell() + kDirections[index(key)];
  return is_open(board, next) && std::ranges::count(blocks, next, &Mover::cell) == 0;
}

int Situation::coins_left() const {
  return static_cast<int>(
      std::ranges::count_if(board.cells(), [&](Cell cell) { return board[cell].has_coin(); }) +
      std::ranges::count(blocks, Ground::iced_coin, &SlidingBlock::ground));
}

Game::Game(const Level& level, const Rules& rules, int stage, std::uint64_t seed, int score, int lives_lost)
    : now_{.rules = &rules,
           .flame_px_per_tick = rules.stage(stage).flame_px_per_tick,
           .board = level.board,
           .penguin = {level.penguin * kCellPx},
           .score = score,
           .lives_lost = lives_lost},
      random_(~seed),
      flame_quota_(level.flame_quota),
      wanderers_(level.flames.size()) {
  for (const Cell cell : level.flames)
    now_.flames.push_back({.px = cell * kCellPx, .id = static_cast<int>(now_.flames.size())});
}

void Game::tick(Key key) {
  if (is_over()) return;
  ++now_.tick;
  if (now_.dead_ticks == 0) move_penguin(key);
  move_blocks();
  move_flames();
  if (now_.dead_ticks > 0) {
    if (--now_.dead_ticks == 0) revive();
  } else if (!is_won_ && std::ranges::any_of(now_.flames, [&](const Mover& flame) {
               return flame.is_within(kBurnPx, now_.penguin);
             })) {
    ++now_.lives_lost;
    now_.dead_ticks = kTicksToRevive;
  }
}

void Game::revive() {
  now_.flames.clear();
  return_ticks_.clear();
  now_.busy_ticks = 0;
  now_.penguin.px = now_.penguin.cell() * kCellPx;
}

void Game::move_penguin(Key key) {
  Mover& penguin = now_.penguin;
  bool walks = !penguin.is_aligned();
  if (now_.busy_ticks > 0) {
    --now_.busy_ticks;
  } else if (!walks && key == Key::push) {
    push();
  } else if (!walks && key != Key::none) {
    penguin.facing = kDirections[index(key)];
    walks = now_.walks_with(key);
  }
  if (walks) penguin.px = penguin.px + penguin.facing * now_.rules->penguin_px_per_tick;
  if (penguin.is_aligned() && now_.board[penguin.cell()].ground == Ground::coin)
    collect(now_.board[penguin.cell()]);
}

void Game::collect(Tile& tile) {
  tile = {};
  ++now_.coins;
  now_.score += now_.rules->points.coin;
  is_won_ = now_.coins_left() == 0;
  if (is_won_) now_.score += now_.rules->points.level;
}

void Game::push() {
  const Rules& rules = *now_.rules;
  const Cell facing = now_.penguin.facing;
  const Cell cell = now_.penguin.cell() + facing;
  if (!now_.board.contains(cell) || !now_.board[cell].is_ice()) return;
  Tile& tile = now_.board[cell];
  now_.busy_ticks = rules.ticks_per_push - 1;
  if (tile.cracks == 0 && !stops_block(cell + facing)) {
    now_.blocks.push_back({{cell * kCellPx, facing, ++blocks_pushed_}, tile.ground});
    tile = {};
  } else if (++tile.cracks < rules.pushes_to_break) {
    return;
  } else if (tile.ground == Ground::ice) {
    tile = {};
    now_.score += rules.points.ice;
  } else if (rules.coin_comes_with_ice) {
    collect(tile);
  } else {
    tile = {Ground::coin};
  }
}

bool Game::stops_block(Cell cell) const {
  return !now_.board.contains(cell) || now_.board[cell].ground != Ground::floor ||
         cell == now_.penguin.cell() || std::ranges::count(now_.blocks, cell, &Mover::cell) > 0;
}

void Game::move_blocks() {
  for (std::size_t i = 0; i < now_.blocks.size();) {
    SlidingBlock& block = now_.blocks[i];
    const auto is_stopped = [&] { return block.is_aligned() && stops_block(block.cell() + block.facing); };
    if (!is_stopped()) block.px = block.px + block.facing * kBlockPxPerTick;
    quench_flames(block);
    if (is_stopped()) {
      now_.board[block.cell()] = {block.ground};
      now_.blocks.erase(now_.blocks.begin() + static_cast<std::ptrdiff_t>(i));
    } else {
      ++i;
    }
  }
}

void Game::quench_flames(const Mover& block) {
  const std::size_t quenched =
      std::erase_if(now_.flames, [&](const Mover& flame) { return flame.is_within(kQuenchPx, block); });
  now_.score += static_cast<int>(quenched) * now_.rules->points.flame;
  return_ticks_.insert(return_ticks_.end(), quenched, now_.tick + now_.rules->flame_returns_after_ticks);
}

void Game::move_flames() {
  for (Mover& flame : now_.flames) {
    Wanderer& wanderer = wanderers_[static_cast<std::size_t>(flame.id)];
    if (flame.is_aligned()) {
      steer(flame);
      wanderer.is_stopped = !is_open(now_.board, flame.cell() + flame.facing);
    }
    if (!wanderer.is_stopped) flame.px = flame.px + flame.facing * now_.flame_px_per_tick;
  }
  std::erase_if(return_ticks_, [&](long tick) { return tick <= now_.tick; });
  if (std::ssize(now_.flames) + std::ssize(return_ticks_) < flame_quota_) add_flame();
}

void Game::steer(Mover& flame) {
  Wanderer& wanderer = wanderers_[static_cast<std::size_t>(flame.id)];
  const bool chases = now_.rules->flames_chase;
  if (wanderer.is_stopped || (!chases && --wanderer.cells_to_go <= 0)) {
    flame.facing = kDirections[random_.below(kDirections.size())];
    wanderer.cells_to_go = 1 + static_cast<int>(random_.below(kMostCellsStraightOn));
  }
  const Cell offset = now_.penguin.px - flame.px;
  if (chases && std::abs(offset.x) <= kAlignedWithinPx) {
    flame.facing = {0, sign(offset.y)};
  } else if (chases && std::abs(offset.y) <= kAlignedWithinPx) {
    flame.facing = {sign(offset.x), 0};
  }
}

void Game::add_flame() {
  const Cell size = now_.board.size();
  const Cell penguin = now_.penguin.cell();
  const Cell far_side_inward{2 * penguin.x < size.x ? -1 : 1, 0};
  const Cell inward =
      now_.rules->flames_chase ? far_side_inward : kDirections[random_.below(kDirections.size())];
  const auto place = [&](int heading, int length) {
    if (heading == 0) return static_cast<int>(random_.below(static_cast<std::size_t>(length)));
    return heading > 0 ? 0 : length - 1;
  };
  const Cell entry{place(inward.x, size.x), place(inward.y, size.y)};
  if (!now_.board[entry].is_open() || distance(entry, penguin) < kNearestEntryCells) return;
  now_.flames.push_back({(entry - inward) * kCellPx + inward * now_.flame_px_per_tick, inward,
                         static_cast<int>(wanderers_.size())});
  wanderers_.push_back({1, false});
}

}  // namespace skua::iceblox
