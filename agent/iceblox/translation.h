#pragma once

// Between the game and domains/iceblox: a situation to a task, as in Table 3 of the paper, and a plan to
// steps.

#include "physics/iceblox/game.h"
#include "planner/pddl/plan.h"

namespace skua::iceblox {

/// A flame this close to a coin guards it.
inline constexpr int kGuardCells = 3;

struct Step {
  enum class Kind : std::uint8_t {
    move,
    push,
    crush,  ///< Plain ice, or a spent weapon.
    kick,
    extract,
    // Only as reactions.
    evade,
    ambush,
  };
  Kind kind;
  Cell stand{};
  Cell ice{};
  int flame = 0;
  Cell coin{};
  /// The plan's lines for it, with those before it that need no key.
  std::string actions{};
};

enum class Guards { fought, ignored };

std::string_view domain_text();

/// The first coin of the shortest round of them all, with a price on guards. There must be a coin at rest.
Cell choose_coin(const Situation& now);

std::vector<const Mover*> guards_of(const Situation& now, Cell coin);

pddl::Task to_task(const Situation& now, Cell coin, Guards guards);
std::vector<Step> steps_of(const pddl::Task& task, const pddl::Plan& plan);

/// The PDDL+ task of hitting a flame with the ice next to the penguin. The plan's one step is the push.
pddl::Task to_kick_task(const Situation& now, Cell direction, const Mover& flame);

}  // namespace skua::iceblox
