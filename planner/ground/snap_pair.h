#pragma once

#include <deque>

#include "planner/ground/instantiator.h"

namespace skua::ground {

/// A ground durative action, before it is encoded as operators.
struct SnapPair {
  struct Bounds {
    std::optional<ExpressionId> shortest;
    std::optional<ExpressionId> longest;
  };

  Operator start;
  Operator end;
  ConditionId invariant = kTrue;
  Bounds at_start;
  Bounds at_end;
  bool reads_duration = false;  ///< A condition or an effect mentions `?duration`.
  bool has_memories = false;    ///< Its start sets facts by which its end knows what held then.
  std::vector<WindowNeed> windows;
  std::vector<Process> flows;  ///< Its continuous effects.
};

/// The durative actions of a task. In their formulas, fluents of the grounder's own stand for
/// `?duration` and for the control parameters.
struct SnapPairs {
  FluentId duration{};
  std::vector<FluentId> controls;
  std::deque<SnapPair> all;
};

/// A task as it was written, with each durative action in one piece and derived facts replaced by their
/// rules.
struct WholeTask {
  Task task;
  SnapPairs pairs;
};

/// The task may have control parameters, but must need no other lowering. Throws as `ground` does.
WholeTask ground_whole(const pddl::Task& lifted, const Budget& budget);

/// Adds `action` under the instantiator's binding, unless it can never be carried out.
void add_snap_pair(const pddl::DurativeAction& action, std::uint32_t schema, Instantiator& instantiator,
                   Task& task, SnapPairs& pairs);

/// Narrows `bounds` by `others`.
void tighten(Formulas& formulas, SnapPair::Bounds& bounds, const SnapPair::Bounds& others);

}  // namespace skua::ground
