#include "planner/dynamics/polynomial.h"

#include <boost/container/static_vector.hpp>

namespace skua::dynamics {
namespace {

using Times = boost::container::static_vector<double, kSeriesOrder + 2>;

Polynomial differentiate(const Polynomial& path, Series& storage) {
  storage[0] = 0;
  for (int k = 1; k <= path.degree; ++k) storage[k - 1] = k * path.coefficients[k];
  return {storage.data(), std::max(0, path.degree - 1)};
}

Interval crude_extent(const Polynomial& path, double span) {
  Interval extent{path.coefficients[0], path.coefficients[0]};
  double power = 1;
  for (int k = 1; k <= path.degree; ++k) {
    power *= span;
    (path.coefficients[k] < 0 ? extent.low : extent.high) += path.coefficients[k] * power;
  }
  return extent;
}

/// Newton's method, kept inside a bracket on which the path is monotone.
double solve(const Polynomial& path, double level, double low, double high) {
  const bool rises = path(low) < level;
  Series storage;
  const Polynomial slope = differentiate(path, storage);
  double time = (low + high) / 2;
  if (path.degree == 2) {
    const double turn = -slope.coefficients[0] / slope.coefficients[1];
    const double root =
        turn + std::copysign(std::sqrt((level - path(turn)) / path.coefficients[2]), time - turn);
    if (root > low && root < high) time = root;
  }
  constexpr int kMaxIterations = 100;
  constexpr double kPrecision = 4e-15;
  for (int i = 0; i < kMaxIterations; ++i) {
    const double excess = path(time) - level;
    if (excess == 0) break;
    ((excess < 0) == rises ? low : high) = time;
    const double step = excess / slope(time);
    if (std::abs(step) <= kPrecision * time) break;
    time = time - step > low && time - step < high ? time - step : (low + high) / 2;
  }
  return time;
}

Times turning_points(const Polynomial& path, double span);

/// Visits the times at which the path crosses `level` or turns within tolerance of it. Between two turns
/// there is at most one crossing, and the turns are the crossings of the slope, so none is missed.
template <class Visit>
void for_each_meeting(const Polynomial& path, double level, double tolerance, double span,
                      const Visit& visit) {
  Times ends = turning_points(path, span);
  ends.push_back(span);
  double start = 0;
  double before = path.coefficients[0] - level;
  for (const double end : ends) {
    const double after = path(end) - level;
    if ((before < 0 && after > 0) || (before > 0 && after < 0)) visit(solve(path, level, start, end));
    if (after == 0 || (end != span && std::abs(after) <= tolerance)) visit(end);
    start = end;
    before = after;
  }
}

/// The times strictly inside the span at which the path turns, in order.
Times turning_points(const Polynomial& path, double span) {
  Times times;
  if (path.degree < 2) return times;
  Series storage;
  const Polynomial slope = differentiate(path, storage);
  if (const Interval slopes = crude_extent(slope, span); slopes.low >= 0 || slopes.high <= 0) return times;
  const auto add = [&](double time) {
    if (time > 0 && time < span) times.push_back(time);
  };
  if (slope.degree == 1) {
    add(-storage[0] / storage[1]);
  } else {
    for_each_meeting(slope, 0, 0, span, add);
  }
  return times;
}

}  // namespace

Interval Polynomial::extent(double span) const {
  if (degree != 2) return crude_extent(*this, span);
  const double turn = std::clamp(-coefficients[1] / (2 * coefficients[2]), 0.0, span);
  const auto [low, high] = std::minmax({coefficients[0], (*this)(turn), (*this)(span)});
  return {low, high};
}

int Polynomial::departure(double time, double tolerance) const {
  Series shifted{};
  std::copy_n(coefficients, degree + 1, shifted.begin());
  for (int pass = 0; time != 0 && pass < degree; ++pass) {
    for (int k = degree - 1; k >= pass; --k) shifted[k] += time * shifted[k + 1];
  }
  // At a turning point the slope is rounding noise, so a clear higher derivative goes first.
  constexpr double kNoisePerTolerance = 1e-7;
  for (const double threshold : {tolerance, tolerance * kNoisePerTolerance}) {
    for (int k = 1; k <= degree; ++k) {
      if (std::abs(shifted[k]) > threshold) return shifted[k] > 0 ? 1 : -1;
    }
  }
  return 0;
}

void Polynomial::append_meetings(double level, double tolerance, double span,
                                 std::vector<double>& times) const {
  if (degree == 0) return;
  if (degree == 1) {
    const double time = (level - coefficients[0]) / coefficients[1];
    if (time >= 0 && time <= span) times.push_back(time);
    return;
  }
  if (const Interval reach = extent(span); level < reach.low - tolerance || level > reach.high + tolerance)
    return;
  for_each_meeting(*this, level, tolerance, span, [&](double time) { times.push_back(time); });
}

std::optional<double> Polynomial::first_meeting(double level, double span) const {
  std::optional<double> first;
  if (const Interval reach = extent(span); degree == 0 || level < reach.low || level > reach.high)
    return first;
  for_each_meeting(*this, level, 0, span, [&](double time) { first = first.value_or(time); });
  return first;
}

}  // namespace skua::dynamics
