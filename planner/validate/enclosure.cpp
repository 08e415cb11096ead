#include "planner/validate/enclosure.h"

#include <numbers>

namespace skua::validation {
namespace {

using pddl::Operation;

constexpr Interval kOne{1, 1};

Interval around(double centre, double radius) {
  return {centre - radius, centre + radius};
}

Enclosure fixed(double value) {
  return {.value = value, .values = Interval::of(value), .is_whole = !std::isnan(value)};
}

/// The first and the second derivative of a function.
struct Derivatives {
  Interval first;
  Interval second;
};

Derivatives derivatives_of(Operation operation, Interval u, Interval f) {
  switch (operation) {
    case Operation::sqrt:
      return {Interval{0.5, 0.5} / f, Interval{-0.25, -0.25} / (f * u)};
    case Operation::exp:
      return {f, f};
    case Operation::log:
      return {kOne / u, -(kOne / square(u))};
    case Operation::sin:
      return {apply(Operation::cos, u, u), -f};
    case Operation::cos:
      return {-apply(Operation::sin, u, u), -f};
    case Operation::tan:
      return {kOne + square(f), f * (kOne + square(f)) * 2};
    case Operation::atan:
      return {kOne / (kOne + square(u)), -(u * 2 / square(kOne + square(u)))};
    default: {
      const Interval steepness = kOne / apply(Operation::sqrt, kOne - square(u), u);
      const Interval first = operation == Operation::asin ? steepness : -steepness;
      return {first, u * first * square(first)};
    }
  }
}

/// Where a function of one operand has a value.
Interval domain_of(Operation operation) {
  constexpr double kLargestExponent = 709.782712893384;
  switch (operation) {
    case Operation::sqrt:
      return {-pddl::kTolerance, Interval::kInfinity};
    case Operation::log:
      return {std::numeric_limits<double>::denorm_min(), Interval::kInfinity};
    case Operation::exp:
      return {-Interval::kInfinity, kLargestExponent};
    case Operation::asin:
    case Operation::acos:
      return {-1, 1};
    default:
      return Interval::everything();
  }
}

/// How far the operand can move before the function may do something new.
double gentle_width(Operation operation, Interval u, Interval f) {
  switch (operation) {
    case Operation::sqrt:
    case Operation::log:
      return u.least_magnitude() / 2;
    case Operation::tan:
      return 0.5 / (1 + f.largest_magnitude());
    case Operation::asin:
    case Operation::acos:
      return (1 - u.largest_magnitude()) / 2;
    case Operation::atan:
      return (1 + u.least_magnitude()) / 2;
    default:
      return 1;
  }
}

class Encloser {
 public:
  Encloser(const Motion& motion, double from, double to)
      : motion_(motion), middle_((from + to) / 2), radius_((to - from) / 2) {}

  Enclosure of(const Number& number) const {
    if (number.kind == Number::Kind::constant) return fixed(number.value);
    if (number.kind == Number::Kind::fluent) return of(number.fluent);
    Enclosure result = of(number.operands.front());
    if (pddl::is_unary(number.operation)) return combine(number.operation, result, fixed(0));
    for (std::size_t i = 1; i < number.operands.size(); ++i)
      result = combine(number.operation, result, of(number.operands[i]));
    return result;
  }

  Enclosure combine(Operation operation, const Enclosure& u, const Enclosure& v) const {
    if (u.values.empty() || v.values.empty()) return fixed(pddl::kUndefined);
    const double value = pddl::apply(operation, u.value, v.value);
    if (u.is_constant && v.is_constant) return fixed(value);
    Enclosure result = moving(operation, u, v);
    result.value = value;
    result.is_constant = false;
    result.is_whole &= u.is_whole && v.is_whole;
    result.is_gentle &= u.is_gentle && v.is_gentle && result.is_whole;
    tighten(result);
    return result;
  }

 private:
  Enclosure of(FluentSlot fluent) const {
    const Motion::Path* given = motion_.path_of(fluent);
    if (given == nullptr) return fixed((*motion_.values)[fluent]);
    Motion::Path path = *given;
    const double shift = middle_ - motion_.centre;
    for (std::size_t pass = 0; shift != 0 && pass + 1 < path.size(); ++pass) {
      for (std::size_t k = path.size() - 1; k-- > pass;) path[k] += shift * path[k + 1];
    }
    double bend_spread = 0;
    for (std::size_t k = path.size(); k-- > 3;)
      bend_spread = (bend_spread + static_cast<double>(k * (k - 1)) * std::abs(path[k])) * radius_;
    Enclosure result{
        path[0], path[1], Interval::everything(), Interval::everything(), around(2 * path[2], bend_spread),
        false};
    tighten(result);
    return result;
  }

  /// Intervals forget that two parts of a formula move together. Taylor's theorem, from the middle, does not.
  void tighten(Enclosure& e) const {
    if (!e.is_whole || std::isnan(e.value)) return;
    const auto narrow = [](Interval& interval, Interval bound, double inside) {
      if (!bound.empty()) interval = interval.intersection(bound).hull({inside, inside});
    };
    if (std::isfinite(e.slope) && std::isfinite(e.bends.width())) {
      narrow(e.slopes, around(e.slope, e.bends.largest_magnitude() * radius_), e.slope);
      const double half_square = radius_ * radius_ / 2;
      narrow(e.values, around(e.value, std::abs(e.slope) * radius_) + e.bends.hull({0, 0}) * half_square,
             e.value);
    }
    narrow(e.values, around(e.value, e.slopes.largest_magnitude() * radius_), e.value);
  }

  static Enclosure negated(const Enclosure& u) {
    return {-u.value, -u.slope, -u.values, -u.slopes, -u.bends};
  }

  static Enclosure sum(const Enclosure& u, const Enclosure& v) {
    return {0, u.slope + v.slope, u.values + v.values, u.slopes + v.slopes, u.bends + v.bends};
  }

  static Enclosure product(const Enclosure& u, const Enclosure& v) {
    if (u.is_constant)
      return {0, u.value * v.slope, u.values * v.values, u.values * v.slopes, u.values * v.bends};
    if (v.is_constant) return product(v, u);
    return {0, u.slope * v.value + u.value * v.slope, u.values * v.values,
            u.slopes * v.values + u.values * v.slopes,
            u.bends * v.values + u.slopes * v.slopes * 2 + u.values * v.bends};
  }

  /// The chain rule. `slope` is that of the function at the middle value of `u`.
  static Enclosure composed(const Enclosure& u, Interval values, double slope, const Derivatives& f) {
    return {0, u.slope == 0 ? 0 : slope * u.slope, values, f.first * u.slopes,
            f.second * square(u.slopes) + f.first * u.bends};
  }

  static Enclosure broken(Interval values) { return {.values = values, .is_whole = false}; }

  static Enclosure quotient(const Enclosure& u, const Enclosure& v) {
    // The difference of two equal motions is zero, though its enclosure never quite is.
    constexpr double kRoundingOfZero = 1e-12;
    if (v.values.contains(0)) {
      const bool is_zero =
          v.values.largest_magnitude() <= kRoundingOfZero && std::abs(v.slope) <= kRoundingOfZero;
      return broken(is_zero ? Interval{} : u.values / v.values);
    }
    const Interval values = u.values / v.values;
    const Interval slopes = (u.slopes - values * v.slopes) / v.values;
    Enclosure result{0, (u.slope - u.value / v.value * v.slope) / v.value, values, slopes,
                     (u.bends - slopes * v.slopes * 2 - values * v.bends) / v.values};
    result.is_gentle = v.values.width() <= v.values.least_magnitude() / 2;
    return result;
  }

  Enclosure greater(const Enclosure& u, const Enclosure& v) const {
    Enclosure lead = sum(u, negated(v));
    lead.value = u.value - v.value;
    lead.is_whole = u.is_whole && v.is_whole;
    tighten(lead);
    if (radius_ > 0 ? lead.values.low >= 0 : lead.value > 0) return u;
    if (radius_ > 0 ? lead.values.high <= 0 : lead.value < 0) return v;
    // On the corner itself, the slope that counts is the one with which it goes on.
    const bool u_leads = lead.value > 0 || (lead.value == 0 && lead.slope > 0);
    Enclosure corner{0, u_leads ? u.slope : v.slope, apply(Operation::max, u.values, v.values),
                     u.slopes.hull(v.slopes), Interval::everything()};
    corner.is_gentle = false;
    return corner;
  }

  static Enclosure opposite(const Enclosure& u) {
    Enclosure result = negated(u);
    result.is_constant = u.is_constant;
    result.is_whole = u.is_whole;
    result.is_gentle = u.is_gentle;
    return result;
  }

  static Enclosure function_of(Operation operation, const Enclosure& u) {
    const Interval inside = u.values.intersection(domain_of(operation));
    const Interval values = apply(operation, inside, inside);
    if (inside != u.values || (operation == Operation::tan && std::isinf(values.high))) return broken(values);
    if (values == Interval{0, 0} && is_flat_around(operation, u)) return {};
    const Interval middle = Interval::of(u.value);
    const double slope = derivatives_of(operation, middle, apply(operation, middle, middle)).first.high;
    Enclosure result = composed(u, values, slope, derivatives_of(operation, inside, values));
    result.is_gentle = u.values.width() <= gentle_width(operation, inside, values);
    return result;
  }

  /// Whether the function is zero all around the operand's values, as a root is just below zero.
  static bool is_flat_around(Operation operation, const Enclosure& u) {
    return operation == Operation::exp || (operation == Operation::sqrt && u.values.high < 0);
  }

  Enclosure power(const Enclosure& u, const Enclosure& v) const {
    if (!v.is_constant) {
      if (u.values.high < 0) return broken({});
      if (u.values.low <= 0) return broken(apply(Operation::power, u.values, v.values));
      const Enclosure logarithm = combine(Operation::log, u, fixed(0));
      return combine(Operation::exp, combine(Operation::multiply, logarithm, v), fixed(0));
    }
    const double exponent = v.value;
    const bool is_integer = exponent == std::floor(exponent);
    const Interval inside = is_integer ? u.values : u.values.intersection({0, Interval::kInfinity});
    const auto raised = [&](double less) {
      return apply(Operation::power, inside, Interval::of(exponent - less));
    };
    if (exponent < 0 && inside == Interval{0, 0}) return broken({});
    if (inside != u.values || (exponent < 0 && inside.contains(0))) return broken(raised(0));
    Enclosure result =
        composed(u, raised(0), exponent * std::pow(u.value, exponent - 1),
                 {Interval::of(exponent) * raised(1), Interval::of(exponent * (exponent - 1)) * raised(2)});
    constexpr double kHighestPlainPower = 12;
    result.is_gentle = (is_integer && exponent >= 0 && exponent <= kHighestPlainPower) ||
                       u.values.width() * std::max(2.0, std::abs(exponent)) <= u.values.least_magnitude();
    return result;
  }

  Enclosure angle(const Enclosure& y, const Enclosure& x) const {
    using std::numbers::pi;
    const auto turned = [&](double base, const Enclosure& over, const Enclosure& under, Operation sense) {
      return combine(sense, fixed(base),
                     combine(Operation::atan, combine(Operation::divide, over, under), fixed(0)));
    };
    if (x.values.low > 0) return turned(0, y, x, Operation::add);
    if (!y.values.contains(0)) return turned(std::copysign(pi / 2, y.values.low), x, y, Operation::subtract);
    if (x.values.high < 0 && y.values.low >= 0) return turned(pi, y, x, Operation::add);
    const bool is_at_origin = x.values == Interval{0, 0} && y.values == Interval{0, 0};
    return is_at_origin ? Enclosure{} : broken({-pi, pi});
  }

  Enclosure moving(Operation operation, const Enclosure& u, const Enclosure& v) const {
    switch (operation) {
      case Operation::add:
        return sum(u, v);
      case Operation::subtract:
        return sum(u, negated(v));
      case Operation::negate:
        return negated(u);
      case Operation::multiply:
        return product(u, v);
      case Operation::divide:
        return quotient(u, v);
      case Operation::max:
        return greater(u, v);
      case Operation::min:
        return opposite(greater(opposite(u), opposite(v)));
      case Operation::abs:
        return greater(u, opposite(u));
      case Operation::power:
        return power(u, v);
      case Operation::atan2:
        return angle(u, v);
      default:
        return function_of(operation, u);
    }
  }

  const Motion& motion_;
  double middle_;
  double radius_;
};

}  // namespace

Enclosure enclose(const Number& number, const Motion& motion, double from, double to) {
  return Encloser(motion, from, to).of(number);
}

Enclosure enclose(const Test& comparison, const Motion& motion, double from, double to) {
  const Encloser encloser(motion, from, to);
  return encloser.combine(Operation::subtract, encloser.of(comparison.sides[0]),
                          encloser.of(comparison.sides[1]));
}

}  // namespace skua::validation
