#pragma once

// The task as the proofs see it. Nothing is folded or dropped that a reason may have to name, and durations
// and control values are left open, so a proof covers every plan in continuous time.

#include <array>
#include <map>
#include <memory>

#include "planner/ground/snap_pair.h"
#include "planner/pddl/plan.h"
#include "planner/refute/time_set.h"

namespace skua::refute {

using ground::ConditionId;
using ground::ExpressionId;
using ground::FluentId;
using pddl::Endpoint;

enum class StepId : std::uint32_t {};
/// A fact, or its negation.
enum class Literal : std::uint32_t {};

inline Literal literal_of(ground::FactId fact, bool positive) {
  return static_cast<Literal>(2 * index(fact) + (positive ? 0 : 1));
}
inline Literal negated(Literal literal) {
  return static_cast<Literal>(index(literal) ^ 1U);
}

struct Making {
  Literal literal;
  ConditionId condition;
};

struct Change {
  ground::NumericEffect update;
  ConditionId condition;
};

/// An instant of a step.
struct Snap {
  ConditionId condition = ground::kTrue;
  ground::SnapPair::Bounds duration{};
  std::vector<Making> makings{};
  std::map<FluentId, std::vector<Change>> changes{};
  std::vector<Literal> needs{};   ///< The conjuncts of its condition, in order.
  std::vector<Literal> undoes{};  ///< Those that are surely false afterwards, in order.

  /// Whether it needs the literal and leaves it false.
  bool takes(Literal literal) const {
    return std::ranges::binary_search(needs, literal) && std::ranges::binary_search(undoes, literal);
  }
};

struct Flow {
  ConditionId condition;
  ConditionId pause;  ///< It holds whenever a process does not run.
  ground::Rate rate;
};

/// Anything that can happen. Only a durative action has an end.
struct Step : ground::Instance {
  enum class Kind : std::uint8_t { action, durative, event, process, timed };

  const Snap& at(Endpoint endpoint) const { return endpoint == Endpoint::start ? start : end; }

  Kind kind = Kind::action;
  Snap start{};
  Snap end{};
  ConditionId invariant = ground::kTrue;
  std::vector<Flow> flows{};
  double time = 0;  ///< Of a timed effect.
  /// It takes these, and only the ends of their takers give them back. So no two takers run at once.
  std::vector<Literal> locks{};
};

struct SnapId {
  StepId step;
  Endpoint endpoint;
  bool operator==(const SnapId&) const = default;
};

struct LiteralUse {
  bool initially = false;
  ConditionId condition{};
  std::vector<SnapId> makers{};
  std::vector<double> undone_at{};  ///< By timed effects, in order.
  /// While it stays true these hold, or an event would undo it.
  std::vector<ConditionId> lasts_while{};
  std::vector<StepId> readers{};
};

struct FluentUse {
  std::vector<SnapId> writers{};
  std::vector<std::pair<StepId, Flow>> flows{};
};

/// A part of the goal, or of a hard constraint.
struct Goal {
  enum class When : std::uint8_t { at_end, always, by_deadline };
  ConditionId condition = ground::kTrue;
  std::string text{};  ///< As PDDL.
  When when = When::at_end;
  double deadline = kForever;
};

struct Task {
  /// Null if it has something that the proofs do not cover. Throws as `ground::ground` does.
  static std::unique_ptr<Task> of(const pddl::Task& original, const pddl::TimeModel& time,
                                  const Budget& budget);

  const ground::Formulas& formulas() const { return whole.task.formulas; }
  const Snap& at(SnapId snap) const { return steps[snap.step].at(snap.endpoint); }
  double initially(FluentId fluent) const { return whole.task.fluents[fluent].initially; }
  std::optional<Literal> literal_in(ConditionId id) const;
  /// Whether it stands for a step's duration or for one of its control values.
  bool is_choice(FluentId fluent) const;
  /// The values of its term for which a comparison may hold, with room for rounding.
  Interval allowed_by(const ground::Condition& comparison) const;

  pddl::Task lifted;
  ground::WholeTask whole;
  IdVector<StepId, Step> steps;
  IdVector<Literal, LiteralUse> literals;
  IdVector<FluentId, FluentUse> fluents;
  IdVector<ExpressionId, bool> flows;  ///< Whether it may change continuously.
  std::vector<Goal> goals;
};

}  // namespace skua::refute
