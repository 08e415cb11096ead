#pragma once

// What the validator asks of lifted formulas, beside their instances.

#include "planner/pddl/traversal.h"

namespace skua::validation {

/// Of a condition or an effect.
template <class Node>
bool reads(const Node& node, pddl::Expression::Kind kind) {
  bool found = false;
  pddl::for_each_expression(node, [&](const pddl::Expression& part) { found |= part.kind == kind; });
  return found;
}

template <class Node>
bool reads_duration(const Node& node) {
  return reads(node, pddl::Expression::Kind::duration);
}

inline bool reads_control(const pddl::Condition& condition) {
  return reads(condition, pddl::Expression::Kind::control);
}

}  // namespace skua::validation
