#pragma once

// The ground task: only what is reachable and matters, with everything static folded in.
//
// With clocks, a durative action becomes a start action, an end action, processes and an Activity. Without
// them, time is no part of the task's dynamics, and every action has a Timing for the scheduler instead. An
// operator's precondition includes that whatever it computes with has a value.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "planner/ground/formulas.h"
#include "planner/ground/losses.h"
#include "planner/ground/timing.h"
#include "planner/pddl/precision.h"

namespace skua::ground {

enum class ActionId : std::uint32_t {};
enum class EventId : std::uint32_t {};
enum class ProcessId : std::uint32_t {};
enum class ActivityId : std::uint32_t {};

/// A name from the domain, applied to objects. The names of the grounder's own variables contain a space.
struct Instance {
  std::string name;
  pddl::Binding arguments;
  auto operator<=>(const Instance&) const = default;
};

/// What a later problem may do with a variable, if it is to use the same ground task.
enum class Openness : std::uint8_t { closed, may_start_otherwise, may_be_goal };

struct Fact : Instance {
  bool initially = false;
  Openness openness = Openness::closed;
};

struct Fluent : Instance {
  double initially = 0;
  pddl::Grain grain{};
  Openness openness = Openness::closed;
};

struct NumericEffect {
  FluentId target{};
  Update update = Update::assign;
  ExpressionId value{};
};

struct Effect {
  ConditionId condition = kTrue;
  std::vector<FactId> adds{};
  std::vector<FactId> removes{};
  std::vector<NumericEffect> updates{};

  bool empty() const { return adds.empty() && removes.empty() && updates.empty(); }
};

template <class Visit>
void for_each_write(const Effect& effect, const Visit& visit) {
  for (const FactId fact : effect.adds) visit(variable_of(fact));
  for (const FactId fact : effect.removes) visit(variable_of(fact));
  for (const NumericEffect& update : effect.updates) visit(variable_of(update.target));
}

struct Operator : Instance {
  enum class Role : std::uint8_t { instant, start, end };
  Role role = Role::instant;
  ActivityId activity{};     ///< Of a start or an end.
  std::uint32_t schema = 0;  ///< Its place in the domain's list of its kind.
  ConditionId precondition = kTrue;
  std::vector<Effect> effects;
  Footprint footprint;
  std::optional<TimingId> timing;  ///< In a task without clocks.
};

/// Everything that the problem schedules for one instant. The precondition says when, for heuristics.
struct TimedOperator : Operator {
  double time = 0;
};

struct Rate {
  FluentId target{};
  ExpressionId value{};
};

struct Process : Instance {
  ConditionId condition = kTrue;
  std::vector<Rate> rates;
};

/// A ground durative action, which cannot overlap itself.
struct Activity {
  FactId running{};
  FluentId elapsed{};
  /// Holds strictly between start and end. It includes that the action does not overrun.
  ConditionId invariant = kTrue;
  std::optional<ExpressionId> longest;
  /// Before the start: the action can take no time at all, so its end follows at once.
  ConditionId is_instant = kFalse;
  bool may_be_instant = false;  ///< No bound rules out a duration of 0.
};

struct Axiom {
  FactId head{};
  ConditionId body = kTrue;
  int stratum = 0;
};

struct Task {
  Formulas formulas;
  IdVector<FactId, Fact> facts;
  /// The fluents before `clock` decide what can happen. The ones after it only feed the metric.
  IdVector<FluentId, Fluent> fluents;
  /// The time, or without time the number of actions. Missing when nothing needs it.
  std::optional<FluentId> clock;
  std::size_t deciding_fluents = 0;
  /// The same state at two times is two states, because the metric is not linear in the time.
  bool clock_decides = false;
  /// Of two states that are taken for one, the cheaper stays the cheaper whatever follows.
  bool ranks_plans = false;
  /// For a search that is to prove a plan the best: the same values are two states if what has just happened
  /// differs, and no two actions are kept apart needlessly.
  bool tells_instants_apart = false;

  IdVector<ActionId, Operator> actions;
  IdVector<EventId, Operator> events;  ///< In the order in which simultaneous events fire.
  IdVector<ProcessId, Process> processes;
  IdVector<ActivityId, Activity> activities;
  std::vector<TimedOperator> timed;  ///< In order of time.
  std::vector<Axiom> axioms;         ///< In order of stratum.
  ConditionId constraint = kTrue;    ///< Holds at every instant.
  ConditionId goal = kTrue;          ///< Includes that no activity is running.
  /// The conjuncts of the goal as written, to say which one was never reached.
  std::vector<ConditionId> goal_parts;
  std::optional<ExpressionId> cost;          ///< The metric, negated if it is to be maximised.
  double cost_tolerance = pddl::kTolerance;  ///< Costs this close are equal.

  // In a task without clocks.
  IdVector<TimingId, Timing> timings;
  IdVector<WindowsId, std::vector<Window>> windows;  ///< Each list is in order of time.
  Touches goal_touches;
  std::size_t touched_variables = 0;

  /// How this task may have fewer plans than the one that it was made from, even with deletes ignored.
  Losses losses;
  /// The dynamics let time pass. In a task without clocks they do not, and the scheduler sets the clock.
  bool has_time = false;
  /// Some durations had to be chosen from the grid, so another step needs another grounding.
  bool depends_on_delta = false;
  std::size_t footprint_variables = 0;

  const Timing& timing_of(const Operator& op) const { return timings[op.timing.value_or(TimingId{})]; }

  /// Empty if the grounder folded it away or dropped it.
  std::optional<FactId> find_fact(std::string_view name, const pddl::Binding& arguments = {}) const;
  std::optional<FluentId> find_fluent(std::string_view name, const pddl::Binding& arguments = {}) const;

  /// Visits actions, events and timed operators.
  template <class Self, class Visit>
  static void for_each_operator(Self& task, const Visit& visit) {
    for (auto& op : task.actions) visit(op);
    for (auto& op : task.events) visit(op);
    for (auto& op : task.timed) visit(op);
  }
};

}  // namespace skua::ground
