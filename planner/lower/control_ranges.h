#pragma once

// What the conditions of an action say of its control parameters, by interval arithmetic.

#include <functional>
#include <vector>

#include "planner/pddl/interval.h"
#include "planner/pddl/model.h"

namespace skua::lower {

/// The values left to the control parameters and the duration of one action. A demand that would leave none
/// is passed over.
class ControlRanges {
 public:
  using ValuesOf = std::function<pddl::Interval(pddl::FunctionId)>;

  ControlRanges(std::size_t count, ValuesOf of_function)
      : controls(count, pddl::Interval::everything()), of_function_(std::move(of_function)) {}

  pddl::Interval values_of(const pddl::Expression& expression) const;
  /// Keeps what can bring the expression within `wanted`.
  void narrow(const pddl::Expression& expression, pddl::Interval wanted);
  /// Keeps what can meet the comparisons that the condition is a conjunction of.
  void narrow(const pddl::Condition& condition, bool positive = true);

  std::vector<pddl::Interval> controls;

 private:
  pddl::Interval wanted_of_operand(const pddl::Expression& whole, std::size_t place,
                                   pddl::Interval wanted) const;

  ValuesOf of_function_;
  pddl::Interval duration_{0, pddl::Interval::kInfinity};
};

}  // namespace skua::lower
