#include "planner/slots/logic.h"

#include <algorithm>

namespace skua::slots {
namespace {

/// How far a real value stays from a boundary that it must not touch.
constexpr double kClearance = 1e-4;
constexpr Range kAtLeastZero{0, HUGE_VAL};

/// Not negative if the test holds, and whole if the columns are.
Sum sharpened(const lp::MixedProgram& program, const Test& test) {
  Sum excess = test.excess;
  const double constant = std::exchange(excess.constant, 0);
  if (program.is_whole(excess)) {
    excess.constant =
        test.is_strict ? std::ceil(constant - test.tolerance) - 1 : std::floor(constant + test.tolerance);
  } else {
    excess.constant = constant - (test.is_strict ? kClearance : 0);
  }
  return excess;
}

Sum truth_of(lp::MixedProgram& program, const Test& test) {
  const Sum excess = sharpened(program, test);
  const Range range = program.range_of(excess);
  if (range.least >= 0 || range.most < 0) return Sum(range.least >= 0 ? 1 : 0);
  const bool is_whole = program.is_whole(excess);
  if (test.is_two_valued || (is_whole && range.least == -1 && range.most == 0)) return excess + Sum(1);
  const double gap = is_whole ? 1 : kClearance;
  Sum holds = program.add_column({0, 1}, lp::Values::whole);
  program.constrain(excess - range.least * (Sum(1) - holds), kAtLeastZero);
  program.constrain((range.most + gap) * holds - excess, {gap, HUGE_VAL});
  return holds;
}

}  // namespace

Sum product(lp::MixedProgram& program, const Sum& gate, const Sum& value) {
  if (gate.is_constant()) return gate.constant * value;
  if (value.is_constant()) return value.constant * gate;
  const auto [least, most] = program.range_of(value);
  Sum result = program.add_column({std::min(least, 0.0), std::max(most, 0.0)},
                                  program.is_whole(value) ? lp::Values::whole : lp::Values::real);
  const Sum shut = Sum(1) - gate;
  program.constrain(result - least * gate, kAtLeastZero);
  program.constrain(most * gate - result, kAtLeastZero);
  program.constrain(value - result - least * shut, kAtLeastZero);
  program.constrain(most * shut - value + result, kAtLeastZero);
  return result;
}

Sum truth_of(lp::MixedProgram& program, const Residue& condition) {
  Sum all(condition.is_false || !condition.is_whole ? 0 : 1);
  for (const Test& test : condition.tests) {
    if (!all.is_zero()) all = product(program, all, truth_of(program, test));
  }
  return all;
}

void require(lp::MixedProgram& program, const Residue& condition, const Sum& gate, Sum* shortfall) {
  if (gate.is_zero()) return;
  if (condition.is_false || !condition.is_whole) {
    if (shortfall == nullptr) return program.constrain(gate, {0, 0});
    shortfall->add(gate);
    return;
  }
  for (const Test& test : condition.tests) {
    Sum excess = sharpened(program, test);
    const double least = program.range_of(excess).least;
    if (least >= 0) continue;
    if (shortfall != nullptr) {
      const Sum lack = program.add_column({0, -least});
      excess.add(lack);
      shortfall->add(lack);
    }
    program.constrain(excess - least * (Sum(1) - gate), kAtLeastZero);
  }
}

std::optional<Sum> apply(lp::MixedProgram& program, pddl::Operation operation, const Sum& left,
                         const Sum& right) {
  using pddl::Operation;
  const auto positive_part = [&](const Sum& sum) {
    return product(program, truth_of(program, Test{sum}), sum);
  };
  if (operation == Operation::max) return right + positive_part(left - right);
  if (operation == Operation::min) return left - positive_part(left - right);
  if (operation == Operation::abs) return 2 * positive_part(left) - left;
  if (operation != Operation::multiply) return std::nullopt;
  for (const auto& [switched, other] : {std::tie(left, right), std::tie(right, left)}) {
    const auto [least, most] = program.range_of(switched);
    const double unit = program.unit_of(switched.terms);
    if (unit > 0 && most - least < 1.5 * unit)
      return least * other + unit * product(program, 1 / unit * (switched - Sum(least)), other);
  }
  return std::nullopt;
}

}  // namespace skua::slots
