#include "planner/pddl/arithmetic.h"

#include <algorithm>
#include <array>

#include "support/strong_id.h"

namespace skua::pddl {
namespace {

constexpr auto kOperationNames =
    std::to_array<std::string_view>({"+", "-", "*", "/", "^", "min", "max", "atan2", "-", "abs", "sqrt",
                                     "exp", "log", "sin", "cos", "tan", "asin", "acos", "atan"});
constexpr auto kComparisonNames = std::to_array<std::string_view>({"<", "<=", "=", ">=", ">"});
constexpr auto kUpdateNames =
    std::to_array<std::string_view>({"assign", "increase", "decrease", "scale-up", "scale-down"});

template <class Enum, std::size_t kCount>
std::optional<Enum> find_name(const std::array<std::string_view, kCount>& names, std::string_view text) {
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

double unchecked(Operation operation, double left, double right) {
  switch (operation) {
    case Operation::power:
      return std::pow(left, right);
    case Operation::min:
      return std::min(left, right);
    case Operation::max:
      return std::max(left, right);
    case Operation::atan2:
      return std::atan2(left, right);
    case Operation::negate:
      return -left;
    case Operation::abs:
      return std::abs(left);
    // A level that has drained to zero may be a rounding error below it.
    case Operation::sqrt:
      return left < 0 && left >= -kTolerance ? 0 : std::sqrt(left);
    case Operation::exp:
      return std::exp(left);
    case Operation::log:
      return std::log(left);
    case Operation::sin:
      return std::sin(left);
    case Operation::cos:
      return std::cos(left);
    case Operation::tan:
      return std::tan(left);
    case Operation::asin:
      return std::asin(left);
    case Operation::acos:
      return std::acos(left);
    case Operation::atan:
      return std::atan(left);
    default:
      return apply(operation, left, right);
  }
}

}  // namespace

double apply_function(Operation operation, double left, double right) {
  if (std::isnan(left) || (!is_unary(operation) && std::isnan(right))) return kUndefined;
  const double result = unchecked(operation, left, right);
  return std::isfinite(result) ? result : kUndefined;
}

std::string_view name(Operation operation) {
  return kOperationNames[index(operation)];
}
std::string_view name(Comparison comparison) {
  return kComparisonNames[index(comparison)];
}
std::string_view name(Update update) {
  return kUpdateNames[index(update)];
}

std::optional<Operation> operation_named(std::string_view text) {
  if (text.starts_with('@')) text.remove_prefix(1);  // Nyx writes (@sin x).
  if (text == "pow") return Operation::power;
  if (text == "ln") return Operation::log;
  if (text == "fabs") return Operation::abs;
  return find_name<Operation>(kOperationNames, text);
}

std::optional<Comparison> comparison_named(std::string_view text) {
  return find_name<Comparison>(kComparisonNames, text);
}

std::optional<Update> update_named(std::string_view text) {
  return find_name<Update>(kUpdateNames, text);
}

}  // namespace skua::pddl
