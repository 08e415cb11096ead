#pragma once

// What the agent has in mind, for those who watch it.

#include <memory>
#include <span>

#include "agent/iceblox/translation.h"

namespace skua::iceblox {

enum class Activity : std::uint8_t { by_hand, planning, following, evading, ambushing };

enum class Ending : std::uint8_t {
  none,
  done,
  too_old,
  guard_gone,
  way_blocked,
  flame_too_close,
  new_guard,
  interrupted,  ///< By a lost life, a new level or the player.
};

struct CoinPlan {
  std::vector<Step> steps;
  Ending ending = Ending::none;
};

struct Intent {
  Activity activity = Activity::by_hand;
  /// The latest, which may be over. Its ending is filled in when it comes.
  std::shared_ptr<const CoinPlan> plan{};
  std::size_t steps_left = 0;
};

/// The cells that the penguin will pass in these steps.
std::vector<Cell> path_of(std::span<const Step> steps, const Situation& now);

}  // namespace skua::iceblox
