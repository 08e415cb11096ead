#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

#include "physics/birds/level.h"

namespace skua::birds {

enum class LevelSize { small, medium, large };
/// Harder levels have more stone, more shelter and fewer birds.
enum class Difficulty { easy, medium, hard };

struct GeneratorOptions {
  LevelSize size = LevelSize::medium;
  Difficulty difficulty = Difficulty::medium;
  std::uint64_t seed = 0;
  /// A further test that a level must pass.
  std::function<bool(const Level&)> keep = nullptr;
};

/// The level with this number, which does not depend on how many others are made. It stands, and every pig is
/// in range. Throws std::runtime_error if `keep` refuses a thousand in a row.
Level generate_level(const GeneratorOptions& options, const Rules& rules, std::size_t number,
                     const std::stop_token& stop = {});

struct Standing {
  int pigs_lost = 0;
  int others_lost = 0;
  double largest_move_u = 0;
};

/// What becomes of a level that is left alone for five seconds.
Standing leave_alone(const Level& level, const Rules& rules);

}  // namespace skua::birds
