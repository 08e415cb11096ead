#include "planner/validate/rounding.h"

#include <array>

#include "planner/pddl/times.h"
#include "planner/validate/judge.h"

namespace skua::validation {
namespace {

struct Uncertain {
  double value;
  double error;
};

Uncertain propagated(pddl::Operation operation, Uncertain a, Uncertain b) {
  const double value = pddl::apply(operation, a.value, b.value);
  double error = kRoundingError * std::abs(value);
  if (operation == pddl::Operation::add || operation == pddl::Operation::subtract)
    return {value, error + a.error + b.error};
  const auto change = [&](double left, double right) {
    return std::fmax(0, std::abs(pddl::apply(operation, left, right) - value));
  };
  error += std::max(change(a.value - a.error, b.value), change(a.value + a.error, b.value));
  if (b.error > 0) error += std::max(change(a.value, b.value - b.error), change(a.value, b.value + b.error));
  return {value, error};
}

Uncertain uncertain(const Number& number, const Values& values, const Values* errors) {
  if (number.kind != Number::Kind::operation) {
    const double value = number.in(values);
    const bool is_known = errors != nullptr && number.kind == Number::Kind::fluent;
    // Whole numbers are held exactly.
    return {value, is_known ? (*errors)[number.fluent]
                            : (value == std::floor(value) ? 0 : kRoundingError * std::abs(value))};
  }
  Uncertain result = uncertain(number.operands.front(), values, errors);
  if (pddl::is_unary(number.operation)) return propagated(number.operation, result, {0, 0});
  for (std::size_t i = 1; i < number.operands.size(); ++i)
    result = propagated(number.operation, result, uncertain(number.operands[i], values, errors));
  return result;
}

}  // namespace

double error_of(const Number& number, const Values& values, const Values* errors) {
  return std::fmax(0, uncertain(number, values, errors).error);
}

double error_after(pddl::Update update, double value, double error, double operand, double operand_error) {
  using pddl::Operation;
  if (update == pddl::Update::assign) return operand_error;
  constexpr std::array kOperations = {Operation::add, Operation::subtract, Operation::multiply,
                                      Operation::divide};
  return std::fmax(
      0, propagated(kOperations.at(index(update) - 1), {value, error}, {operand, operand_error}).error);
}

void add_flow_errors(const Rates& rates, const Moves& moves, Values& values, Values& errors) {
  constexpr double kErrorPerChange = 1e-11;
  std::vector<FluentSlot> read;
  for (const NumericChange* rate : rates) {
    const double before = std::abs(values[rate->target]);
    const double after =
        std::abs(std::ranges::lower_bound(moves, rate->target, {}, &Moves::value_type::first)->second);
    read.clear();
    collect_fluents(rate->value, read);
    double& error = errors[rate->target];
    // In a decay the error dies away with the value.
    const bool decays = std::ranges::count(read, rate->target) > 0 && after < before;
    error = decays ? error * after / before : error + kErrorPerChange * std::max(before, after);
  }
  // What is left of a fluent that a crossing has emptied is as much as flows in an instant.
  Trial trial(values);
  for (const auto& [fluent, value] : moves) trial.set(fluent, value);
  for (const NumericChange* rate : rates)
    errors[rate->target] += std::fmax(0, std::abs(rate->value.in(values)) * pddl::kSameInstant);
}

}  // namespace skua::validation
