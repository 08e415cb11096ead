#pragma once

// What the methods of this folder ask of an action, and of the goal.

#include "planner/timeline/step.h"

namespace skua::structure {

using ground::ConditionId;
using timeline::Action;
using timeline::ActionId;
using timeline::Change;
using timeline::kEnd;
using timeline::kStart;
using timeline::Literal;
using timeline::Need;
using timeline::Task;
using timeline::Use;
using timeline::Variable;
using timeline::Write;

/// By how much a valid plan may fall short of a duration, with the gap that stands for a strict bound.
inline constexpr double kDurationTolerance = 2e-3;

/// Whether a plan can have it as a step.
inline bool is_step(const Action& action) {
  return action.kind <= Action::Kind::durative;
}

/// Its constraints allow no less. A free duration has been raised to epsilon, which may have made it fixed.
inline double least_allowed_duration_of(const Action& action, double epsilon) {
  return action.duration.least > epsilon ? action.duration.least : 0;
}

/// No valid plan has it for less time.
inline double least_duration_of(const Action& action, double epsilon) {
  return std::max(0.0, least_allowed_duration_of(action, epsilon) - kDurationTolerance);
}

/// Of fluents and of the cost, and the conditional ones of facts, each once.
std::vector<Change> changes_of(const Task& task, const Action& action, std::size_t end);
/// Each once.
std::vector<timeline::Rate> rates_of(const Task& task, const Action& action);

/// When an action may start, in order of time.
using Windows = std::vector<ground::Window>;

/// Infinite if all have closed.
inline double earliest_in(const Windows& windows, double time) {
  for (const auto& [opens, closes] : windows) {
    if (time <= closes) return std::max(time, opens);
  }
  return HUGE_VAL;
}

/// A literal that a plan should reach.
struct Wish {
  Literal literal{};
  double penalty = HUGE_VAL;  ///< Infinite for a hard goal.
};

/// Who changes what in a task.
class Survey {
 public:
  explicit Survey(const Task& whole);

  /// Whether no step changes it, but for the one that closes a plan with preferences.
  bool is_exogenous(Variable variable) const { return writers[variable].empty() && !is_wild[variable]; }
  bool holds_at_first(Literal literal) const {
    return (task.initial[timeline::fact_of(literal)] != 0) == timeline::truth_of(literal);
  }
  /// Whether only steps change it, each in a way that is known beforehand.
  bool is_tame(Variable variable) const { return !is_wild[variable] && task.timed_writes[variable].empty(); }
  /// The steps that can make it true. One that needs it at its start is none.
  std::vector<ActionId> achievers_of(Literal literal) const;
  /// The starts that its exogenous facts allow, if its ends keep this far from their changes.
  /// A negative `room` widens every window.
  Windows windows_of(const Action& action, double duration, double room) const;
  /// No valid plan starts it outside this.
  ground::Window hull_of(const Action& action) const;

  /// The least cost that a plan can have, if it has at least this.
  double rounded_up(double cost) const;

  const Task& task;
  std::vector<std::vector<ActionId>> writers;  ///< By variable.
  /// By variable: an event, a flow or a conditional effect changes it.
  std::vector<bool> is_wild;
  std::optional<ActionId> closing;  ///< The action that pays for preferences.
  std::vector<Wish> wishes;
  std::vector<ConditionId> goal_checks;  ///< The rest of the hard goal.
  bool has_processes = false;            ///< Or events.
  /// The metric is linear, and nothing lowers it.
  bool is_cost_rising = true;
  bool is_cost_whole = true;  ///< Each change of it is a whole number.

 private:
  void note_world();
  void note_action(ActionId id);
  void note_cost(Variable target, ground::ExpressionId value);
  void find_wishes();
};

const Use* find_use(const Action& action, Variable variable);

}  // namespace skua::structure
