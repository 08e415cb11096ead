#pragma once

// A ground task cut up for timelines. What steps and timed effects do to one variable is decided on its line.
// Numbers, and whatever processes, events and conditional effects change, are decided in a subsystem: the
// variables that a condition reads, with all that those depend on. A variable may be in several subsystems,
// and each simulates its own copy, so a step costs only what it touches.

#include <array>
#include <cmath>

#include "planner/ground/snap_pair.h"

namespace skua::timeline {

using ground::ConditionId;
using ground::ExpressionId;
using Variable = ground::Footprint::Variable;

enum class ActionId : std::uint32_t {};
enum class RuleId : std::uint32_t {};
enum class GoalId : std::uint32_t {};
enum class SubsystemId : std::uint32_t {};
enum class Literal : std::uint32_t {};

constexpr bool is_fact(Variable variable) {
  return variable % 2 == 0;
}
constexpr Literal literal_of(Variable fact, bool truth) {
  return Literal{fact + (truth ? 0 : 1)};
}
constexpr Variable fact_of(Literal literal) {
  return static_cast<Variable>(literal) & ~1U;
}
constexpr bool truth_of(Literal literal) {
  return index(literal) % 2 == 0;
}
constexpr Literal negation_of(Literal literal) {
  return literal_of(fact_of(literal), !truth_of(literal));
}

/// Arrays that have an item for each end of an action are indexed by these.
inline constexpr std::size_t kStart = 0;
inline constexpr std::size_t kEnd = 1;

enum class Need : std::uint8_t { none, value, truth, falsehood };
enum class Write : std::uint8_t { none, truth, falsehood, increase, assignment };

constexpr Need need_of(bool truth) {
  return truth ? Need::truth : Need::falsehood;
}
constexpr Write write_of(bool truth) {
  return truth ? Write::truth : Write::falsehood;
}
/// Whether the fact's truth is known after it.
constexpr bool is_definite(Write write) {
  return write == Write::truth || write == Write::falsehood;
}

/// What an action has to do with one line.
struct Use {
  Variable variable = 0;
  std::array<Need, 2> needs{};
  std::array<Write, 2> writes{};
  Need holds = Need::none;
  bool is_lasting = false;  ///< It leaves the fact changed, and does not only borrow or lend it.

  /// What it first needs of the fact, unless it provides that itself.
  std::optional<Literal> needed() const {
    for (const Need need :
         {needs[kStart], is_definite(writes[kStart]) ? Need::none : std::max(holds, needs[kEnd])}) {
      if (need > Need::value) return literal_of(variable, need == Need::truth);
    }
    return std::nullopt;
  }
};

/// A fact is assigned 0 or 1.
struct Change {
  ConditionId condition = ground::kTrue;
  Variable target = 0;
  ground::Update update = ground::Update::assign;
  ExpressionId value{};
};

struct Rate {
  Variable target = 0;
  ExpressionId value{};
  /// In the fluents that flow: 0 if it is steady, 1 if it is affine, and otherwise more.
  int degree = 0;
};

/// A condition, with those of its comparisons that a flow can cross.
struct Guard {
  ConditionId condition = ground::kTrue;
  std::vector<ConditionId> boundaries{};
  std::vector<Literal> literals{};  ///< Among its conjuncts. Most guards fail on one, which is quick to see.
};

struct Flow {
  Guard guard;
  std::vector<Rate> rates;
};

struct Event {
  Guard guard;
  std::vector<Change> changes;
};

struct Snap {
  std::vector<ConditionId> checks{};
  std::vector<Change> changes{};
};

/// What an action has to do with one subsystem.
struct Part {
  SubsystemId subsystem{};
  std::array<Snap, 2> at{};
  std::vector<ConditionId> invariants{};
  std::vector<Flow> flows{};

  bool changes() const { return !at[kStart].changes.empty() || !at[kEnd].changes.empty(); }
  bool is_span() const { return !invariants.empty() || !flows.empty(); }
};

struct Subsystem {
  std::vector<Variable> variables;  ///< The last is its share of the cost.
  std::vector<Variable> flowing;
  std::vector<Variable> event_facts;  ///< Those that its events change.
  std::vector<Flow> processes;
  std::vector<Event> events;
  /// They must always hold. An event that would spoil the goal for good is one, negated.
  std::vector<ConditionId> constraints;
  std::vector<std::pair<double, Snap>> timed;
  bool is_linear = true;  ///< Every rate is steady.

  /// Whether it matters when a step comes, and not only in which order.
  bool minds_time() const { return !processes.empty(); }
};

/// A number that each step of an action chooses.
struct Range {
  double least = -HUGE_VAL;
  double most = HUGE_VAL;
  double usual = 0;  ///< Until something asks for another.
};

struct Action : ground::Instance {
  enum class Kind : std::uint8_t {
    instant,
    durative,
    probe,  ///< It tests a part of the goal once all steps so far have ended, and is no step of the plan.
    world,  ///< An event or a process, which is never scheduled.
  };
  Kind kind = Kind::instant;
  Range duration{0, 0, 0};
  /// The bounds on the duration that are not constant, and the subsystem in which they have their values.
  ground::SnapPair::Bounds bounds{};
  SubsystemId bounds_in{};
  std::vector<Range> controls{};
  std::vector<Use> uses{};
  std::vector<Part> parts{};
  double cost = 0;             ///< What no subsystem counts.
  double usual_cost = 0;       ///< All of it, at a guess.
  double deadline = HUGE_VAL;  ///< When it must end, if it is to fit into its last windows.
  /// It only takes something from one place or stage to another, so it can be derived from the other steps.
  bool is_connector = false;

  bool has_free_duration() const { return duration.least < duration.most; }
  bool has_choices() const { return has_free_duration() || !controls.empty(); }
};

/// A way to make literals true, with numbers left out. Each action has the rule of its own number, and one
/// more for each conditional effect.
struct Rule {
  ActionId action{};
  std::vector<Literal> needs{};
  std::vector<Literal> gives{};
};

inline RuleId rule_of(ActionId action) {
  return static_cast<RuleId>(action);
}

struct LiteralUse {
  std::vector<RuleId> achievers;
  /// The conditions of the events that make it true, which tell how far off it is.
  std::vector<ConditionId> triggers;
  bool is_lent = false;  ///< Some action provides it only while it runs.
  /// Where to look it up, if an event or a conditional effect can make it true, which its line does not show.
  std::optional<SubsystemId> emerges_in;
  std::optional<SubsystemId> lapses_in;  ///< The same, if one can make it false.
};

struct Goal {
  ActionId probe{};
  pddl::Binding objects{};
  /// It held at first, or connectors reach it. Other goals are likely to undo it, so it comes last.
  bool is_parking = false;
};

/// One of the ways in which a fluent changes.
struct Influence {
  RuleId rule{};
  /// The most that one step adds, or the rate of a flow. Not a number if even its sign is unknown.
  double amount = 0;
  /// The other fluents on which it depends, each with the sign of its effect, or 0 if that is unknown.
  std::vector<std::pair<Variable, int>> inputs{};
};

struct Task {
  /// Throws Stopped at a limit of the budget, and InputError if the task is too large to ground.
  Task(const pddl::Task& lifted, double least_gap, const Budget& budget);

  /// Whether its derived facts, if any, can be replaced by their rules.
  static bool can_hold(const pddl::Task& lifted);

  ground::Formulas formulas;
  std::vector<double> initial;          ///< By variable.
  std::vector<ground::Instance> names;  ///< The same.
  Variable duration = 0;
  std::vector<Variable> controls;
  Variable cost = 0;
  ConditionId saves{};  ///< That the cost falls. It is never tested, but it has suppliers.
  double cost_at_first = 0;
  double cost_per_time = 0;  ///< A metric that is not linear is taken for its tangent in the initial state.
  bool has_linear_cost = true;
  /// Otherwise some valid plan may be none in this form, which then bounds nothing.
  bool has_every_plan = true;
  /// The usual duration of a step, and what a unit of that time usually costs.
  double usual_duration = 1;
  double usual_price = 1;
  double epsilon = 0;
  bool has_time = true;
  double earliest_end = 0;  ///< The goal waits for a timed fact until then.

  IdVector<ActionId, Action> actions;
  IdVector<RuleId, Rule> rules;
  IdVector<Literal, LiteralUse> literals;
  IdVector<GoalId, Goal> goals;
  ActionId end{};  ///< The probe of the whole goal, which brings every subsystem to the end of the plan.
  IdVector<SubsystemId, Subsystem> subsystems;
  std::vector<std::vector<std::pair<double, Write>>> timed_writes;  ///< By variable.
  std::vector<std::vector<Influence>> influences;                   ///< By variable.

  const Action& action_of(RuleId rule) const { return actions[rules[rule].action]; }
};

/// The variables that a formula reads, with repeats.
void add_variables(const ground::Formulas& formulas, ExpressionId expression, std::vector<Variable>& into);
void add_variables(const ground::Formulas& formulas, ConditionId condition, std::vector<Variable>& into);

/// The value of an expression, with `values` by variable.
inline double value_of(const ground::Formulas& formulas, ExpressionId expression,
                       const std::vector<double>& values) {
  const ground::Expression& part = formulas[expression];
  if (part.kind == ground::Expression::Kind::constant) return part.value;
  if (part.kind == ground::Expression::Kind::fluent) return values[ground::variable_of(part.fluent)];
  const double left = value_of(formulas, part.left, values);
  return pddl::apply(part.operation, left,
                     part.right == part.left ? left : value_of(formulas, part.right, values));
}

}  // namespace skua::timeline
