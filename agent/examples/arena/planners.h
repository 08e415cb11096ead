#pragma once

// Two planners for one task: skua on domains/arena/domain.pddl, and clingo on domains/arena/duel.lp.

#include <functional>
#include <stop_token>

#include "agent/examples/arena/duel.h"

namespace skua::arena {

struct Move {
  enum class Kind { pick_health, pick_ammo, attack, elude };
  Kind kind;
  Cell place{};  ///< Where it is done. The agent moves there first.
};

struct Task {
  Senses senses;
  Cell enemy_expected;
  Cell hideout;
  int health_needed;
  int ammo_needed;
};

/// The shortest way to an attack; or, if what is lying about is not enough for one, to the hideout. One call
/// at a time.
using Planner = std::function<std::vector<Move>(const Task&, const std::stop_token&)>;

Planner make_pddl_planner(const Maze& maze);
/// Throws std::runtime_error if clingo cannot be run.
Planner make_asp_planner(const Maze& maze);

}  // namespace skua::arena
