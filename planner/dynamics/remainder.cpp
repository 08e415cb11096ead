#include "planner/dynamics/remainder.h"

#include <numbers>

#include "planner/dynamics/taylor.h"

namespace skua::dynamics {
namespace {

constexpr double kRelativeError = 1e-12;
/// A value that is all but zero is followed less closely, so that a long decay takes few steps.
constexpr double kRelativeErrorNearZero = 1e-6;
constexpr double kLargestExponent = 709.782712893384;

/// The sum of the sizes of the terms from `first` to `last`.
double size_of(const Series& series, int first, int last, double span) {
  double sum = 0;
  for (int k = last; k >= 0; --k) sum = sum * span + (k >= first ? std::abs(series[k]) : 0);
  return sum;
}

/// A time, at most `span` and not far below the best, until which the series stays within `reach` of its
/// start, even for complex times.
double span_within(const Series& series, int order, double reach, double span) {
  if (!(size_of(series, 1, order, span) > reach)) return span;
  for (int k = 1; k <= order; ++k) {
    if (series[k] != 0) span = std::min(span, std::pow(reach / std::abs(series[k]), 1.0 / k));
  }
  while (size_of(series, 1, order, span) > 1.01 * reach) span *= 0.9;
  return span;
}

/// By Cauchy's estimate: a function that is analytic and of moderate size on a disc has a remainder that
/// falls with the power of how much smaller the span is than the disc.
double analytic_span(const Series& operand, int order, double reach, double span) {
  constexpr double kDiscPerSpan = 10;
  return span_within(operand, order, reach, span * kDiscPerSpan) / kDiscPerSpan;
}

double span_to_level(const Series& series, int order, double level, double span) {
  while (order > 0 && series[order] == 0) --order;
  if (order > 0 && series[0] == level) return std::min(span, kSingularSpan);
  const std::optional<double> meeting = Polynomial{series.data(), order}.first_meeting(level, span);
  return meeting ? std::min(span, std::max(*meeting, kSingularSpan)) : span;
}

/// Cuts the span until the terms of `a * b` beyond `order` are small beside `whole`.
double product_span(const Series& a, const Series& b, const Series& whole, int order, double span) {
  while (span > 0) {
    Series powers{1};
    for (int k = 1; k <= order; ++k) powers[k] = powers[k - 1] * span;
    double upper_b = 0;
    double left_out = 0;
    for (int k = 1; k <= order; ++k) {
      if (b[order + 1 - k] != 0) upper_b += std::abs(b[order + 1 - k]) * powers[order + 1 - k];
      if (a[k] != 0) left_out += std::abs(a[k]) * powers[k] * upper_b;
    }
    const double allowed = kRelativeError * size_of(whole, 0, order, span) + kNegligible;
    if (!(left_out > allowed)) break;
    // From far too long a span the highest terms rule, and a cut that suits the lowest would overshoot.
    constexpr double kFarTooMuch = 1e8;
    const int ruling_order = left_out > kFarTooMuch * allowed ? 2 * order : order + 1;
    span *= std::isfinite(left_out) ? 0.95 * std::pow(allowed / left_out, 1.0 / ruling_order) : 1e-3;
  }
  return span;
}

/// Large terms of opposite signs leave only rounding where they cancel, as in a power of a far distance. A
/// fresh series from nearer by does not have them.
double span_without_cancellation(const Series& series, int order, double span) {
  constexpr double kHarmlessSize = 1e7;
  const double allowed = std::max(kHarmlessSize, 0.9 * std::abs(series[0]));
  for (; size_of(series, 1, order, span) > allowed; span *= 0.7) {
    double rising = 0;
    double falling = 0;
    for (int k = order; k >= 0; --k) {
      rising = rising * span + std::max(0.0, series[k]);
      falling = falling * span + std::max(0.0, -series[k]);
    }
    if (!(std::min(rising, falling) > allowed)) break;
  }
  return span;
}

double exponential_span(const Series& exponent, int order, double span) {
  constexpr double kReach = 4;
  if (std::exp(exponent[0]) < kNegligible)
    return span_to_level(exponent, order, std::log(kNegligible) + 1, span);
  if (exponent[0] > kLargestExponent) return span_to_level(exponent, order, kLargestExponent, span);
  return analytic_span(exponent, order, kReach, span);
}

/// While the result has no value, the span lasts until the operand comes to the edge of the domain.
double undefined_span(pddl::Operation operation, const Series& u, const Series& v, int order, double span) {
  if (std::isnan(u[0]) || std::isnan(v[0])) return span;
  switch (operation) {
    case pddl::Operation::exp:
      return exponential_span(u, order, span);
    case pddl::Operation::divide:
      return span_to_level(v, order, 0, span);
    case pddl::Operation::asin:
    case pddl::Operation::acos:
      return span_to_level(u, order, std::copysign(1, u[0]), span);
    default:
      return span_to_level(u, order, 0, span);
  }
}

}  // namespace

double enclosed_span(const Instruction& step, const Series* registers, int order, double span) {
  using pddl::Operation;
  constexpr double kShareOfDistance = 0.9;
  constexpr double kReachOfWaves = 4;
  const Series& u = registers[index(step.left)];
  const Series& v = registers[index(step.right)];
  const Series* const results = registers + index(step.result);
  const Series& f = results[0];
  if (std::isnan(f[0])) return undefined_span(step.operation, u, v, order, span);
  const auto near_singularity = [&](const Series& operand, double distance) {
    return analytic_span(operand, order, kShareOfDistance * distance, span);
  };
  switch (step.operation) {
    case Operation::multiply:
      return span_without_cancellation(f, order, product_span(u, v, f, order, span));
    case Operation::divide:
      return product_span(f, v, u, order, span_within(v, order, std::abs(v[0]) / 2, span));
    case Operation::sqrt:
      return product_span(f, f, u, order, span);
    case Operation::exp:
      return exponential_span(u, order, span);
    case Operation::sin:
    case Operation::cos:
      return analytic_span(u, order, kReachOfWaves, span);
    case Operation::log:
      return near_singularity(u, u[0]);
    case Operation::tan:
      return near_singularity(u, std::numbers::pi / 2 - std::abs(std::atan(f[0])));
    case Operation::asin:
    case Operation::acos:
      return near_singularity(u, 1 - std::abs(u[0]));
    case Operation::atan:
      return near_singularity(u, std::hypot(1, u[0]));
    case Operation::atan2: {
      const double distance = std::hypot(u[0], v[0]) / 2;
      span = std::min(near_singularity(u, distance), near_singularity(v, distance));
      return v[0] < 0 ? span_to_level(u, order, 0, span) : span;  // It jumps across the negative axis.
    }
    case Operation::power:
      span = near_singularity(u, std::abs(u[0]) * std::min(1.0, kReachOfWaves / std::abs(v[0])));
      return analytic_span(results[2], order, kReachOfWaves, span);
    default:
      return span;
  }
}

double accurate_span(const Series& series, double span) {
  constexpr int kFirstChecked = kSeriesOrder - 2;
  while (span > 0) {
    const double size = size_of(series, 0, kFirstChecked - 1, span);
    const double last_terms = size_of(series, kFirstChecked, kSeriesOrder, span);
    const double allowed =
        size == 0 ? kNegligible : size * (size < kNegligible ? kRelativeErrorNearZero : kRelativeError);
    if (!(last_terms > allowed)) break;
    // From far too long a span, the higher terms would make this overshoot.
    constexpr double kLeastFactor = 0.125;
    span *= std::isfinite(last_terms)
                ? std::max(kLeastFactor, 0.97 * std::pow(allowed / last_terms, 1.0 / kFirstChecked))
                : kLeastFactor;
  }
  return span;
}

}  // namespace skua::dynamics
