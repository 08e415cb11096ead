#pragma once

#include <functional>

#include "planner/ground/task.h"
#include "support/budget.h"

namespace skua::ground {

enum class Keep {
  relevant,   ///< Only what can bear on the goal or the metric.
  reachable,  ///< Every operator that may fire, and every variable that it changes.
};

/// What becomes of durative actions and timed effects. The last two need a task in which nothing is
/// continuous.
enum class Encoding : std::uint8_t {
  clocks,      ///< Each durative action has a clock, which a process runs.
  compressed,  ///< No clocks, and an action is one move unless others may have to happen inside it.
  snaps,       ///< No clocks, and every start and every end is a move.
};

/// Whether the task has durative actions or timed effects, and no process, event or continuous effect.
bool is_purely_temporal(const pddl::Task& lifted);

/// Variables that are not folded in, even if no operator changes them, so that their initial values can be
/// set in the ground task.
struct OpenVariables {
  std::vector<pddl::Atom> facts;
  std::vector<pddl::Fluent> fluents;
};

struct Options {
  /// The grid on which durations are chosen, for the few actions that must know theirs at the start.
  double delta = 1;
  Keep keep = Keep::relevant;
  /// Two states may be taken for one only if the cheaper stays the cheaper whatever follows.
  bool ranks_plans = false;
  /// Even a task without time gets a clock, which counts its steps.
  bool needs_clock = false;
  /// Null for that of the task itself.
  pddl::Precision* precision = nullptr;
  /// Told of each fluent without an initial value that an operator or the goal needs. If this is set,
  /// operators that lack a value in a static table are looked at too.
  std::function<void(const Instance& fluent, std::string_view reader)> on_valueless = nullptr;
  Encoding encoding = Encoding::clocks;
  OpenVariables open{};
};

/// The task must need no lowering. Throws Stopped at a limit of the budget, and InputError if the task is too
/// large to ground.
Task ground(const pddl::Task& lifted, const Options& options = {}, const Budget& budget = Budget());

}  // namespace skua::ground
