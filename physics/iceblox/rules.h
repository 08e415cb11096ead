#pragma once

// A rule set of Iceblox, as data. A tick is a tenth of a second.

#include <algorithm>
#include <array>
#include <string_view>

#include "support/grid.h"

namespace skua::iceblox {

inline constexpr int kCellPx = 30;
inline constexpr int kTicksPerSecond = 10;
/// A flame kills the penguin, and a sliding block a flame, when they are closer than this on both axes.
inline constexpr int kBurnPx = 20;
inline constexpr int kQuenchPx = 30;
inline constexpr int kBlockPxPerTick = 15;
inline constexpr int kSpareLives = 3;

/// What a random level holds.
struct Stage {
  int flames;
  int rocks;
  int ice;
  int coins = 5;
  int flame_px_per_tick = 3;
};

struct Points {
  int coin = 0;
  int flame = 0;
  int ice = 0;
  int level = 0;
};

struct Rules {
  std::string_view name;
  Cell board_size;
  int penguin_px_per_tick;
  int pushes_to_break;
  int ticks_per_push;
  /// The applet's flames turn towards a penguin in their row or column. The paper's only wander.
  bool flames_chase;
  /// Otherwise the penguin has to step on it.
  bool coin_comes_with_ice;
  int flame_returns_after_ticks;
  Points points;
  std::array<Stage, 6> stages;
  /// Otherwise the last stage goes on for ever.
  bool stages_cycle;

  /// Counting from 1.
  const Stage& stage(int number) const {
    const auto place = static_cast<std::size_t>(number - 1);
    return stages[stages_cycle ? place % stages.size() : std::min(place, stages.size() - 1)];
  }
};

/// Bartheye and Jacopin, "A PDDL-Based Planning Architecture to Support Arcade Game Playing". The paper
/// leaves open the time of a push, the time until a flame returns, and the later stages.
inline constexpr Rules kPaperRules{
    .name = "paper",
    .board_size = {12, 10},
    .penguin_px_per_tick = 3,
    .pushes_to_break = 7,
    .ticks_per_push = 2,
    .flames_chase = false,
    .coin_comes_with_ice = false,
    .flame_returns_after_ticks = 50,
    .points = {.coin = 200, .flame = 50},
    .stages = {{{3, 9, 35}, {3, 11, 33}, {4, 11, 33}, {4, 13, 31}, {5, 13, 31}, {5, 15, 29}}},
    .stages_cycle = true};

/// Karl Hornell's applet of 1996.
inline constexpr Rules kAppletRules{
    .name = "applet",
    .board_size = {13, 11},
    .penguin_px_per_tick = 6,
    .pushes_to_break = 8,
    .ticks_per_push = 1,
    .flames_chase = true,
    .coin_comes_with_ice = true,
    .flame_returns_after_ticks = 21,
    .points = {.coin = 100, .flame = 50, .ice = 5, .level = 1000},
    .stages = {{{2, 5, 35}, {3, 6, 33}, {4, 7, 31}, {2, 8, 29, 5, 5}, {3, 9, 27, 5, 5}, {4, 10, 25, 5, 5}}},
    .stages_cycle = false};

}  // namespace skua::iceblox
