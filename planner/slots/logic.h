#pragma once

// Conditions and products in a mixed-integer program, by indicators and the ranges of the columns. A gate is
// a sum that is 0 or 1.

#include "planner/slots/reading.h"

namespace skua::slots {

Sum product(lp::MixedProgram& program, const Sum& gate, const Sum& value);
/// A gate that is 1 exactly if the condition holds. One that is not whole counts as false.
Sum truth_of(lp::MixedProgram& program, const Residue& condition);
/// The condition holds if the gate is 1. With `shortfall` it may fail instead, and adds to that by how much.
void require(lp::MixedProgram& program, const Residue& condition, const Sum& gate, Sum* shortfall = nullptr);
/// Empty unless it is the least, the greatest or the size, or a product with what has only two values.
std::optional<Sum> apply(lp::MixedProgram& program, pddl::Operation operation, const Sum& left,
                         const Sum& right);

}  // namespace skua::slots
