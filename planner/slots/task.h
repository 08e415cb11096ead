#pragma once

// A ground task as linear programs over time see it: every variable is a number, most are only added to, and
// many stay within limits that the conditions of their changes set.

#include <array>

#include "planner/slots/reading.h"
#include "support/budget.h"

namespace skua::slots {

enum class ActionId : std::uint32_t {};

/// By how much a valid plan may miss a bound on a duration.
inline constexpr double kDurationLeeway = 0.001;

/// What keeps a variable from going too far one way. Levels are those of the variable times the way's sign,
/// so that to go too far is always to fall.
struct Floor {
  double level = HUGE_VAL;  ///< No step or guarded flow takes it below this.
  bool leaks = false;       ///< Some process has no such guard.
};

/// The signs of the ways: a variable is held up, and held down.
inline constexpr std::array<double, 2> kSigns{1, -1};

struct Quantity {
  double initial = 0;
  bool is_given = true;  ///< Only timed effects set it, if anything does.
  bool is_varying = false;
  bool flows = false;
  /// A fact counts its adds less its deletes, which may be more than 1 or less than 0. Where the count may be
  /// off both ways, or a fluent is assigned, a sum says nothing of it.
  bool may_overcount = false;
  bool may_undercount = false;
  bool is_whole = true;
  bool is_held = false;          ///< Some durative action changes it at its start, and back at its end.
  bool is_only_held = true;      ///< All its changes are of that kind, and go one way.
  bool rises_at_starts = false;  ///< Some instant action or start may add to it.
  bool is_read = false;          ///< By more than the goal and the metric.
  bool is_judged = false;        ///< By the goal, the metric or a constraint.
  std::array<Floor, 2> floors{};
  Range range{};    ///< Of its values in any valid plan, but for the tolerance.
  Range allowed{};  ///< The same, narrowed by the constraints.
  double tolerance = 0;

  bool is_opaque() const { return may_overcount && may_undercount; }
};

struct Change {
  Variable target = 0;
  pddl::Update update = pddl::Update::increase;  ///< Never a decrease.
  ExpressionId value{};
  ConditionId condition = ground::kTrue;
  std::optional<double> amount = std::nullopt;  ///< If it always adds this.
};

struct Snap {
  std::vector<ConditionId> needs{};  ///< Without those that the ranges of the variables stand for.
  std::vector<Change> changes{};
  ground::Footprint footprint{};
};

struct Flow {
  std::vector<ConditionId> guard{};
  std::vector<ground::Rate> rates{};
  /// The parts of the guard that stop it at the end of a variable's range.
  std::vector<ConditionId> stops{};
};

struct Action : ground::Instance {
  Snap start{};
  Snap end{};
  std::optional<Range> duration = std::nullopt;
  bool has_known_duration = true;  ///< Its bounds are constant. Otherwise `duration` is wider than they are.
  std::vector<ConditionId> invariants{};
  std::vector<Flow> flows{};
  Sum holds{};  ///< What it adds to each variable while it runs. Its snaps leave that out.
  /// A variable that it holds, and that no two steps can hold at once.
  std::optional<Variable> machine = std::nullopt;

  bool has_free_duration() const { return duration && duration->least < duration->most; }
};

/// The time from one timed effect to the next.
struct Epoch {
  double time = 0;
  std::vector<double> givens{};  ///< By variable. Not a number for one that is not given.
  Snap snap{};                   ///< The timed effects on the others, with the footprint of all.
};

struct Preference {
  ConditionId kept{};
  double price = 0;
};

struct Task {
  ground::Formulas formulas;
  std::vector<Quantity> quantities;  ///< By variable.
  std::vector<double> constants;     ///< By variable. Not a number for one that changes.
  IdVector<ActionId, Action> actions;
  std::vector<Flow> processes;
  std::vector<Snap> events;
  std::vector<Epoch> epochs;  ///< The first is at 0.
  /// They hold at every instant. An event that would spoil the goal for good is one, negated.
  std::vector<ConditionId> constraints;
  /// Invariants on a resource that each of its users has, so that they hold whenever it is in use.
  std::vector<ConditionId> capacities;
  std::vector<ConditionId> goal;
  std::vector<Preference> preferences;
  Sum cost;  ///< Over the variables.
  double cost_per_time = 0;
  double earliest_end = 0;  ///< The goal waits for a timed effect until then.
  double epsilon = 0;
  ground::Losses losses;
  /// Some effect is taken to read a fixed duration exactly, which a plan may miss a little.
  bool rounds_durations = false;

  std::size_t epoch_at(double time) const;
  /// Encloses the values of the expression in every state.
  Range range_of(ExpressionId expression) const;

  template <class Self, class Visit>
  static void for_each_snap(Self& task, const Visit& visit) {
    for (auto& action : task.actions) {
      visit(action.start);
      visit(action.end);
    }
    for (auto& event : task.events) visit(event);
    for (auto& epoch : task.epochs) visit(epoch.snap);
  }
  template <class Self, class Visit>
  static void for_each_flow(Self& task, const Visit& visit) {
    for (auto& action : task.actions) {
      for (auto& flow : action.flows) visit(flow);
    }
    for (auto& flow : task.processes) visit(flow);
  }
};

inline bool is_fact(Variable variable) {
  return variable % 2 == 0;
}

/// The variables that a formula reads, with repeats.
std::vector<Variable> variables_in(const ground::Formulas& formulas, ConditionId condition);

/// The task must need no lowering. Empty if it has control parameters, if its metric is not linear or counts
/// only the time, or if it is too large. Throws as `ground::ground` does.
std::optional<Task> make_task(const pddl::Task& lifted, double epsilon, const Budget& budget);

}  // namespace skua::slots
