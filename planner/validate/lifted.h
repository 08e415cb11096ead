#pragma once

// What the validator asks of lifted formulas, beside their instances.

#include "planner/pddl/traversal.h"

namespace skua::validation {

/// The condition with objects in the place of its first variables, so that it stands outside their scope.
pddl::Condition with_objects(pddl::Condition condition, const pddl::Binding& binding);
pddl::Effect with_objects(pddl::Effect effect, const pddl::Binding& binding);

/// Of a condition or an effect.
template <class Node>
bool reads_duration(const Node& node) {
  bool reads = false;
  pddl::for_each_expression(
      node, [&](const pddl::Expression& part) { reads |= part.kind == pddl::Expression::Kind::duration; });
  return reads;
}

}  // namespace skua::validation
