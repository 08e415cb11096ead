#pragma once

#include <optional>
#include <vector>

#include "planner/dynamics/code.h"
#include "planner/dynamics/guard_index.h"
#include "planner/pddl/plan.h"
#include "support/budget.h"

namespace skua::dynamics {

using ground::ActionId;
using ground::EventId;
using ground::ProcessId;

struct FactChange {
  std::uint32_t word = 0;
  Word removes = 0;
  Word adds = 0;
};

struct Assignment {
  Register target;
  Register operand;
  pddl::Update update;
};

struct CompiledEffect {
  Guard guard;
  Program operands;
  Slice<FactChange> facts;
  Slice<Assignment> assignments;
};

struct CompiledOperator {
  Guard guard;
  Slice<CompiledEffect> effects;
  /// The events that it may enable. If those are too many to list, `wakes_all` is set instead.
  Slice<EventId> wakes;
  bool wakes_all = false;
  /// One unconditional effect whose operands it does not overwrite, so it can be applied in place.
  bool is_simple = false;
  bool reads_event_output = false;
};

struct CompiledRate {
  Register target;
  Register rate;
};

struct CompiledProcess {
  Guard guard;
  Program program;
  Slice<CompiledRate> rates;
  bool guard_flows = false;  ///< Whether the passing of time alone can switch it.
};

struct CompiledActivity {
  ground::FactId running;
  Register elapsed;
  Guard invariant;
  std::optional<Term> longest;
  Guard is_instant;
  ActionId end{};
};

struct CompiledAxiom {
  ground::FactId head;
  Guard body;
  int stratum;
};

/// A ground task as flat code and indexes. It never changes, so threads share it. The ground task must
/// outlive it.
struct CompiledTask {
  /// With a horizon, the same state at two times is two states.
  CompiledTask(const ground::Task& task, bool discrete, bool has_horizon, const Budget& budget);

  /// The state as the problem gives it, before anything is derived or fires.
  void write_initial_values(Word* state) const;

  /// If the action starts one that takes no time in the machine's state, the end that follows at once.
  std::optional<ActionId> instant_end(ActionId action, Machine& machine) const {
    if (!has_instant_activities || source.actions[action].role != ground::Operator::Role::start)
      return std::nullopt;
    const CompiledActivity& activity = activities[index(source.actions[action].activity)];
    return machine.holds(activity.is_instant) ? std::optional(activity.end) : std::nullopt;
  }

  const ground::Task& source;
  bool is_discrete;
  StateLayout layout;
  Code code;

  IdVector<ActionId, CompiledOperator> actions;
  IdVector<EventId, CompiledOperator> events;
  IdVector<ProcessId, CompiledProcess> processes;
  std::vector<CompiledOperator> timed;
  std::vector<CompiledActivity> activities;
  bool has_instant_activities = false;
  std::vector<CompiledAxiom> axioms;
  /// For a derived fact, the places of the axioms of its own stratum that read it.
  IdVector<ground::FactId, std::vector<std::uint32_t>> axioms_reading;
  Guard constraint;
  Guard goal;
  std::vector<Guard> goal_parts;
  /// The comparisons in preconditions of actions that the passing of time can make true.
  std::vector<Guard> thresholds;
  std::optional<Term> cost;
  std::optional<Register> clock;
  /// In the discrete model: some event is still enabled, so the next cascade must test them all.
  std::optional<ground::FactId> unsettled;
  /// In the discrete model: an action has begun at this instant. A plan does not say where among those an end
  /// falls, so ends come first.
  std::optional<ground::FactId> has_acted;

  GuardIndex action_index;
  GuardIndex event_index;
  GuardIndex flowing_event_index;  ///< The events that the passing of time can enable.
  GuardIndex process_index;

  std::vector<CompiledEffect> effects;
  std::vector<FactChange> fact_changes;
  std::vector<Assignment> assignments;
  std::vector<CompiledRate> rates;
  std::vector<EventId> wakes;
};

}  // namespace skua::dynamics
