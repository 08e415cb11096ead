#include "planner/pddl/interval.h"

#include <numbers>

namespace skua::pddl {
namespace {

using std::numbers::pi;

Interval magnitudes(Interval a) {
  return {a.least_magnitude(), a.largest_magnitude()};
}

/// For a function that is monotone in each operand. Working on the ends as the planner works on numbers
/// keeps their rounding the same.
template <class Function>
Interval over_corners(Interval a, Interval b, const Function& function) {
  Interval result;
  for (const double x : {a.low, a.high}) {
    for (const double y : {b.low, b.high}) result = result.hull(Interval::of(function(x, y)));
  }
  return result;
}

bool includes_phase(Interval a, double phase, double period) {
  return !(a.width() < period) || std::ceil((a.low - phase) / period) * period + phase <= a.high;
}

/// For the sine or the cosine, which is 1 at `crest`.
Interval wave(Operation operation, Interval a, double crest) {
  const auto [low, high] = std::minmax({apply(operation, a.low, 0), apply(operation, a.high, 0)});
  return {includes_phase(a, crest + pi, 2 * pi) ? -1 : low, includes_phase(a, crest, 2 * pi) ? 1 : high};
}

Interval interval_power(Interval base, Interval exponent) {
  const auto power = [](double x, double y) { return std::pow(x + 0.0, y); };
  if (base.low >= 0) return over_corners(base, exponent, power);
  const double whole = exponent.low;
  if (exponent.high != whole || whole != std::floor(whole) || !std::isfinite(whole))
    return Interval::everything();
  if (std::fmod(whole, 2) == 0) return over_corners(magnitudes(base), exponent, power);
  return whole > 0 || base.high < 0 ? over_corners(base, exponent, power) : Interval::everything();
}

Interval interval_function(Operation operation, Interval a, Interval b) {
  const Interval unit{std::clamp(a.low, -1.0, 1.0), std::clamp(a.high, -1.0, 1.0)};
  switch (operation) {
    case Operation::abs:
      return magnitudes(a);
    case Operation::sqrt:
      return {std::sqrt(std::max(0.0, a.low)), std::sqrt(std::max(0.0, a.high))};
    case Operation::exp:
      return {std::exp(a.low), std::exp(a.high)};
    case Operation::log:
      return {std::log(std::max(0.0, a.low)), std::log(std::max(0.0, a.high))};
    case Operation::sin:
      return wave(operation, a, pi / 2);
    case Operation::cos:
      return wave(operation, a, 0);
    case Operation::asin:
      return {std::asin(unit.low), std::asin(unit.high)};
    case Operation::acos:
      return {std::acos(unit.high), std::acos(unit.low)};
    case Operation::atan:
      return {std::atan(a.low), std::atan(a.high)};
    case Operation::atan2:
      return {-pi, pi};
    case Operation::tan:
      return includes_phase(a, pi / 2, pi) ? Interval::everything()
                                           : Interval{std::tan(a.low), std::tan(a.high)};
    default:
      return interval_power(a, b);
  }
}

}  // namespace

Interval operator*(Interval a, Interval b) {
  if (a.empty() || b.empty()) return {};
  // Zero beats infinity.
  return over_corners(a, b, [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; });
}

Interval operator/(Interval a, Interval b) {
  if (a.empty() || b.empty()) return {};
  if (b.low < 0 && b.high > 0) return a * Interval::everything();
  // A divisor that ends at zero nears it from inside the interval.
  const Interval signed_zeros{b.low == 0 ? 0.0 : b.low, b.high == 0 ? -0.0 : b.high};
  return over_corners(a, signed_zeros,
                      [](double x, double y) { return x == 0 || std::isinf(y) ? 0 : x / y; });
}

Interval square(Interval operand) {
  return operand.empty() ? Interval{} : magnitudes(operand) * magnitudes(operand);
}

Interval apply(Operation operation, Interval left, Interval right) {
  if (left.empty() || right.empty()) return {};
  switch (operation) {
    case Operation::add:
      return left + right;
    case Operation::subtract:
      return left - right;
    case Operation::negate:
      return -left;
    case Operation::multiply:
      return left * right;
    case Operation::divide:
      return left / right;
    case Operation::min:
      return {std::min(left.low, right.low), std::min(left.high, right.high)};
    case Operation::max:
      return {std::max(left.low, right.low), std::max(left.high, right.high)};
    default:
      return interval_function(operation, left, right);
  }
}

}  // namespace skua::pddl
