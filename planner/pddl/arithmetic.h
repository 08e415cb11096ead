#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace skua::pddl {

/// Two values this close are equal, unless the task's own numbers are finer; see Precision.
inline constexpr double kTolerance = 1e-6;
/// A cascade with this many more rounds than there are events counts as endless.
inline constexpr std::size_t kMaxEventRounds = 1000;
/// The value of a fluent that has none. It spreads through arithmetic and fails every comparison.
inline constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

enum class Operation : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  power,
  min,
  max,
  atan2,
  negate,
  abs,
  sqrt,
  exp,
  log,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
};

enum class Comparison : std::uint8_t { less, less_equal, equal, greater_equal, greater };

enum class Update : std::uint8_t { assign, increase, decrease, scale_up, scale_down };

constexpr bool is_unary(Operation operation) {
  return operation >= Operation::negate;
}

constexpr bool is_associative(Operation operation) {
  return operation == Operation::add || operation == Operation::multiply || operation == Operation::min ||
         operation == Operation::max;
}

/// Whether the operation gives a value for all operands.
constexpr bool is_total(Operation operation) {
  return operation != Operation::divide && operation != Operation::power && operation != Operation::sqrt &&
         operation != Operation::log && operation != Operation::asin && operation != Operation::acos;
}

constexpr bool is_additive(Update update) {
  return update == Update::increase || update == Update::decrease;
}

double apply_function(Operation operation, double left, double right);

/// Unary operations ignore `right`. A result outside an operation's domain is kUndefined.
inline double apply(Operation operation, double left, double right) {
  switch (operation) {
    case Operation::add:
      return left + right;
    case Operation::subtract:
      return left - right;
    case Operation::multiply:
      return left * right;
    case Operation::divide:
      return right == 0 ? kUndefined : left / right;
    default:
      return apply_function(operation, left, right);
  }
}

inline double apply(Update update, double old_value, double operand) {
  switch (update) {
    case Update::assign:
      return operand;
    case Update::increase:
      return old_value + operand;
    case Update::decrease:
      return old_value - operand;
    case Update::scale_up:
      return old_value * operand;
    case Update::scale_down:
      return apply(Operation::divide, old_value, operand);
  }
  return kUndefined;
}

/// How far apart the sides of one comparison may be and still count as equal.
struct Tolerance {
  double absolute = kTolerance;
  double relative = 0;

  double at(double magnitude) const { return std::fmax(absolute, relative * std::abs(magnitude)); }
  double between(double left, double right) const { return at(std::fmin(std::abs(left), std::abs(right))); }
  bool operator==(const Tolerance&) const = default;
};

/// Whether `left - right` satisfies the comparison.
inline bool satisfies(Comparison comparison, double difference, double tolerance) {
  switch (comparison) {
    case Comparison::less:
      return difference < -tolerance;
    case Comparison::less_equal:
      return difference <= tolerance;
    case Comparison::equal:
      return std::abs(difference) <= tolerance;
    case Comparison::greater_equal:
      return difference >= -tolerance;
    case Comparison::greater:
      return difference > tolerance;
  }
  return false;
}

/// The comparison with its boundary included.
constexpr Comparison closure(Comparison comparison) {
  if (comparison == Comparison::less) return Comparison::less_equal;
  return comparison == Comparison::greater ? Comparison::greater_equal : comparison;
}

/// The comparison with its sides swapped.
constexpr Comparison mirrored(Comparison comparison) {
  return static_cast<Comparison>(static_cast<int>(Comparison::greater) - static_cast<int>(comparison));
}

/// The comparison that holds exactly when this one fails. Equality has none.
constexpr std::optional<Comparison> opposite(Comparison comparison) {
  switch (comparison) {
    case Comparison::less:
      return Comparison::greater_equal;
    case Comparison::less_equal:
      return Comparison::greater;
    case Comparison::greater_equal:
      return Comparison::less;
    case Comparison::greater:
      return Comparison::less_equal;
    case Comparison::equal:
      break;
  }
  return std::nullopt;
}

std::string_view name(Operation operation);
std::string_view name(Comparison comparison);
std::string_view name(Update update);
std::optional<Operation> operation_named(std::string_view text);
std::optional<Comparison> comparison_named(std::string_view text);
std::optional<Update> update_named(std::string_view text);

}  // namespace skua::pddl
