#include "planner/heuristics/interval.h"

#include <numbers>

namespace skua::heuristics {
namespace {

using pddl::Operation;
using std::numbers::pi;

Interval multiply(Interval a, Interval b) {
  const auto product = [](double x, double y) {
    return x == 0 || y == 0 ? 0 : x * y;
  };  // Zero beats infinity.
  const auto [low, high] = std::minmax(
      {product(a.low, b.low), product(a.low, b.high), product(a.high, b.low), product(a.high, b.high)});
  return {low, high};
}

Interval reciprocal(Interval a) {
  if (a.low < 0 && a.high > 0) return Interval::everything();
  return {a.high == 0 ? -Interval::kInfinity : 1 / a.high, a.low == 0 ? Interval::kInfinity : 1 / a.low};
}

Interval magnitude(Interval a) {
  return {std::max({0.0, a.low, -a.high}), std::max(a.high, -a.low)};
}

Interval cosine(Interval a) {
  if (!(a.high - a.low < 2 * pi)) return {-1, 1};
  const auto includes = [&](double phase) {
    return std::ceil((a.low - phase) / (2 * pi)) * 2 * pi + phase <= a.high;
  };
  const auto [low, high] = std::minmax({std::cos(a.low), std::cos(a.high)});
  return {includes(pi) ? -1 : low, includes(0) ? 1 : high};
}

Interval apply_function(Operation operation, Interval a, Interval b) {
  const Interval unit{std::clamp(a.low, -1.0, 1.0), std::clamp(a.high, -1.0, 1.0)};
  switch (operation) {
    case Operation::abs:
      return magnitude(a);
    case Operation::sqrt:
      return {std::sqrt(std::max(0.0, a.low)), std::sqrt(std::max(0.0, a.high))};
    case Operation::exp:
      return {std::exp(a.low), std::exp(a.high)};
    case Operation::log:
      return {std::log(std::max(0.0, a.low)), std::log(std::max(0.0, a.high))};
    case Operation::sin:
      return cosine({a.low - pi / 2, a.high - pi / 2});
    case Operation::cos:
      return cosine(a);
    case Operation::asin:
      return {std::asin(unit.low), std::asin(unit.high)};
    case Operation::acos:
      return {std::acos(unit.high), std::acos(unit.low)};
    case Operation::atan:
      return {std::atan(a.low), std::atan(a.high)};
    case Operation::atan2:
      return {-pi, pi};
    case Operation::tan:
      return a.low > -pi / 2 && a.high < pi / 2 ? Interval{std::tan(a.low), std::tan(a.high)}
                                                : Interval::everything();
    default:
      return a.low < 0 ? Interval::everything()
                       : apply(Operation::exp, multiply(b, apply(Operation::log, a, a)), b);
  }
}

}  // namespace

Interval square(Interval operand) {
  return operand.empty() ? Interval{} : multiply(magnitude(operand), magnitude(operand));
}

Interval apply(Operation operation, Interval left, Interval right) {
  if (left.empty() || right.empty()) return {};
  switch (operation) {
    case Operation::add:
      return left + right;
    case Operation::subtract:
      return left + Interval{-right.high, -right.low};
    case Operation::negate:
      return {-left.high, -left.low};
    case Operation::multiply:
      return multiply(left, right);
    case Operation::divide:
      return multiply(left, reciprocal(right));
    case Operation::min:
      return {std::min(left.low, right.low), std::min(left.high, right.high)};
    case Operation::max:
      return {std::max(left.low, right.low), std::max(left.high, right.high)};
    default:
      return apply_function(operation, left, right);
  }
}

}  // namespace skua::heuristics
