#pragma once

#include <optional>

#include "planner/pddl/model.h"

namespace skua::pddl {

struct PredicateUse {
  bool added = false;
  bool removed = false;
  bool derived = false;
  /// Derived from a fluent that changes continuously, so it can flip while time passes.
  bool flows = false;
  /// A rule may negate only derived predicates of a lower stratum.
  int stratum = 0;

  bool is_static() const { return !added && !removed && !derived; }
};

struct FunctionUse {
  bool assigned = false;
  bool stepped = false;  ///< Increased or decreased, at once or continuously.
  bool scaled = false;
  bool flows = false;

  bool is_static() const { return !assigned && !stepped && !scaled; }
  /// Public files rely on counters that are never given a first value.
  bool starts_at_zero() const { return stepped && !assigned; }
};

/// What the operators of a task do to each predicate and function.
struct Usage {
  explicit Usage(const Task& task);

  /// Whether the condition has the same truth in every state.
  bool is_static(const Condition& condition) const;

  IdVector<PredicateId, PredicateUse> predicates;
  IdVector<FunctionId, FunctionUse> functions;
  /// A derived predicate that depends on its own negation, if there is one.
  std::optional<PredicateId> unstratified;
};

}  // namespace skua::pddl
