#pragma once

#include "planner/pddl/scope.h"

namespace skua::pddl {

/// Fails if an operator stands among the operands of the form, as in `((level ?t) >= 80)`. Where it can, the
/// message gives the form as PDDL writes it.
void refuse_infix(Scope& scope, const Syntax& form);

}  // namespace skua::pddl
