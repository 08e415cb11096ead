#include "planner/dynamics/polynomial.h"

#include <boost/container/static_vector.hpp>
#include <unsupported/Eigen/Polynomials>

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

/// The eigenvalues of the companion matrix, with time scaled to the span so that it is well conditioned. A
/// spare time does no harm, so roots that are only nearly real count too.
void append_real_roots(const Polynomial& slope, double span, Times& times) {
  Eigen::VectorXd scaled(slope.degree + 1);
  for (int k = 0; k <= slope.degree; ++k) scaled[k] = slope.coefficients[k] * std::pow(span, k);
  constexpr double kNegligible = 1e-13;
  Eigen::Index size = scaled.size();
  while (size > 1 && std::abs(scaled[size - 1]) <= kNegligible * scaled.cwiseAbs().maxCoeff()) --size;
  if (size == 1 || !scaled.allFinite()) return;
  constexpr double kNearlyReal = 1e-4;
  const Eigen::PolynomialSolver<double, Eigen::Dynamic> solver(Eigen::VectorXd(scaled.head(size)));
  for (const std::complex<double>& root : solver.roots()) {
    if (std::abs(root.imag()) < kNearlyReal) times.push_back(root.real() * span);
  }
}

/// The times strictly inside the span at which the path turns, in order.
Times turning_points(const Polynomial& path, double span) {
  Times times;
  if (path.degree < 2) return times;
  Series storage;
  const Polynomial slope = differentiate(path, storage);
  if (const Interval slopes = crude_extent(slope, span); slopes.low >= 0 || slopes.high <= 0) return times;
  if (slope.degree == 1) {
    times.push_back(-storage[0] / storage[1]);
  } else if (slope.degree == 2) {
    const double root = std::sqrt(storage[1] * storage[1] - 4 * storage[2] * storage[0]);
    const double stable = -(storage[1] + std::copysign(root, storage[1])) / 2;
    times = {stable / storage[2], storage[0] / stable};
  } else {
    append_real_roots(slope, span, times);
  }
  times.erase(
      std::remove_if(times.begin(), times.end(), [&](double time) { return !(time > 0 && time < span); }),
      times.end());
  std::sort(times.begin(), times.end());
  return times;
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

}  // namespace

Interval Polynomial::extent(double span) const {
  if (degree != 2) return crude_extent(*this, span);
  const double turn = std::clamp(-coefficients[1] / (2 * coefficients[2]), 0.0, span);
  const auto [low, high] = std::minmax({coefficients[0], (*this)(turn), (*this)(span)});
  return {low, high};
}

int Polynomial::departure(double time) const {
  Series shifted{};
  std::copy_n(coefficients, degree + 1, shifted.begin());
  for (int pass = 0; time != 0 && pass < degree; ++pass) {
    for (int k = degree - 1; k >= pass; --k) shifted[k] += time * shifted[k + 1];
  }
  // At a turning point the slope is rounding noise, so a clear higher derivative goes first.
  constexpr double kNoise = 1e-13;
  for (const double threshold : {pddl::kTolerance, kNoise}) {
    for (int k = 1; k <= degree; ++k) {
      if (std::abs(shifted[k]) > threshold) return shifted[k] > 0 ? 1 : -1;
    }
  }
  return 0;
}

void Polynomial::append_meetings(double level, double span, std::vector<double>& times) const {
  if (degree == 0) return;
  if (degree == 1) {
    const double time = (level - coefficients[0]) / coefficients[1];
    if (time >= 0 && time <= span) times.push_back(time);
    return;
  }
  if (const Interval reach = extent(span);
      level < reach.low - pddl::kTolerance || level > reach.high + pddl::kTolerance)
    return;
  Times ends = turning_points(*this, span);
  ends.push_back(span);
  double start = 0;
  double before = coefficients[0] - level;
  for (const double end : ends) {
    const double after = (*this)(end)-level;
    if (after == 0 || (end != span && std::abs(after) <= pddl::kTolerance)) times.push_back(end);
    if (before * after < 0) times.push_back(solve(*this, level, start, end));
    start = end;
    before = after;
  }
}

}  // namespace skua::dynamics
