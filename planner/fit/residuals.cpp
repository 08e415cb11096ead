#include "planner/fit/residuals.h"

#include <algorithm>
#include <cmath>

namespace skua::fitting {
namespace {

/// The tails begin at two deviations, which lets up to a quarter of a series be outliers.
constexpr double kTailSquared = 4;

/// Huber's second proposal: the clipped squares average 1. Each round clips more, until none is added.
double likeliest_variance(const Evidence& evidence, const Series& series, Residuals residuals) {
  const double least = series.least_noise * series.least_noise;
  if (series.kind == Series::Kind::gaps) return least;
  for (double variance = HUGE_VAL;;) {
    double squares = 0;
    double count = 0;
    for (std::size_t i = series.first; i < series.last; ++i) {
      const double square = residuals[i] * residuals[i];
      const bool is_clipped = square > kTailSquared * variance;
      squares += is_clipped ? 0 : evidence.rows[i].share * square;
      count += evidence.rows[i].share * (is_clipped ? 1 - kTailSquared : 1);
    }
    const double next = count > 0 ? squares / count : 0;
    if (next <= least) return least;
    if (!(next < 0.999 * variance)) return next;
    variance = next;
  }
}

/// In deviations, clipped, and 0 where rounding accounts for it.
double standardised(const Series& series, double residual, double noise) {
  return std::abs(residual) <= 1.001 * series.rounding ? 0
                                                       : std::clamp(residual / noise, -kOutlying, kOutlying);
}

/// Whether neither neighbour is even half as far out on the same side.
bool is_alone(const Series& series, Residuals residuals, std::size_t row) {
  const auto joins = [&](std::size_t other) { return residuals[other] / residuals[row] > 0.5; };
  return !(row > series.first && joins(row - 1)) && !(row + 1 < series.last && joins(row + 1));
}

bool ends_astray(const Series& series, Residuals residuals, double noise) {
  constexpr std::size_t kLast = 3;
  if (series.last - series.first < kLast) return false;
  double sum = 0;
  for (const double residual : residuals.subspan(series.last - kLast, kLast))
    sum += standardised(series, residual, noise);
  return std::abs(sum) == kLast * kOutlying;
}

}  // namespace

Loss loss_of(const Evidence& evidence, Residuals residuals) {
  Loss loss;
  for (const Series& series : evidence.series) {
    const double variance = likeliest_variance(evidence, series, residuals);
    const double width = std::log(variance / (series.range * series.range));
    double cost = 0;
    for (std::size_t i = series.first; i < series.last; ++i) {
      const double square = residuals[i] * residuals[i] / variance;
      cost +=
          evidence.rows[i].share *
          (width + (square <= kTailSquared ? square : kTailSquared * (1 + std::log(square / kTailSquared))));
    }
    loss.noise.push_back(std::sqrt(variance));
    loss.total += loss.costs.emplace_back(cost);
  }
  return loss;
}

std::vector<double> weights_of(const Evidence& evidence, Residuals residuals, const Loss& loss,
                               Weighting weighting) {
  std::vector<double> weights(residuals.size());
  for (std::size_t k = 0; k < evidence.series.size(); ++k) {
    const double variance = loss.noise[k] * loss.noise[k];
    for (std::size_t i = evidence.series[k].first; i < evidence.series[k].last; ++i) {
      const double excess = residuals[i] * residuals[i] / (kTailSquared * variance);
      weights[i] = evidence.rows[i].share / variance;
      if (excess > 1) weights[i] /= weighting == Weighting::huber ? std::sqrt(excess) : excess;
    }
  }
  return weights;
}

Pattern pattern_of(const Evidence& evidence, const Series& series, Residuals residuals, double noise) {
  Pattern pattern;
  double count = 0;
  double shares = 0;
  double squares = 0;
  double jumps = 0;
  double previous = 0;
  std::vector<double> sizes;
  for (std::size_t i = series.first; i < series.last; ++i) {
    const double z = standardised(series, residuals[i], noise);
    const bool is_outlier = std::abs(z) == kOutlying;
    sizes.push_back(std::abs(residuals[i]));
    shares += evidence.rows[i].share;
    pattern.outliers += is_outlier ? 1 : 0;
    if (is_outlier && series.kind != Series::Kind::gaps && is_alone(series, residuals, i)) continue;
    if (is_outlier && z == previous) {
      pattern.is_suspect = true;
      if (evidence.rows[i].value == evidence.rows[i - 1].value) continue;  // A sensor that is stuck.
    }
    jumps += count > 0 ? (z - previous) * (z - previous) : 0;
    squares += z * z;
    previous = z;
    ++count;
  }
  if (series.kind == Series::Kind::gaps) return {.is_systematic = squares > 2 * count};
  if (series.kind == Series::Kind::durations || count == 0) return {};

  // Von Neumann's ratio, and how many deviations it is from that of noise, by Fisher's transform.
  const double correlation = std::clamp((squares - jumps / 2) / std::max(squares, count), 0.0, 1 - 1e-9);
  const double surprise = std::atanh(correlation) * std::sqrt(std::max(count - 3, 0.0));
  constexpr double kFewestIndependent = 3;
  if (surprise > 2.5)
    pattern.independence =
        std::max((1 - correlation) / (1 + correlation), std::min(1.0, kFewestIndependent / shares));
  const bool is_astray = ends_astray(series, residuals, noise);
  pattern.is_systematic = is_astray || (surprise > 4 && correlation > 0.3);
  constexpr double kTrifle = 0.002;
  pattern.is_negligible = quantile(sizes, 0.9) < 2 * kTrifle * series.range &&
                          (!is_astray || sizes.back() < 2 * kTrifle * series.range);
  // A swing that is sampled seldom and is out of step looks like a great deal of noise.
  pattern.is_suspect |= pattern.is_systematic || (surprise > 3 && correlation > 0.3) ||
                        (noise > 0.2 * series.range && series.swing > noise);
  return pattern;
}

bool is_explained(const Evidence& evidence, Residuals residuals, const Loss& loss) {
  for (std::size_t k = 0; k < evidence.series.size(); ++k) {
    const Pattern pattern = pattern_of(evidence, evidence.series[k], residuals, loss.noise[k]);
    if (pattern.is_systematic && !pattern.is_negligible) return false;
  }
  return true;
}

std::size_t count_suspect(const Evidence& evidence, Residuals residuals, const Loss& loss) {
  std::size_t count = 0;
  for (std::size_t k = 0; k < evidence.series.size(); ++k)
    count += pattern_of(evidence, evidence.series[k], residuals, loss.noise[k]).is_suspect ? 1 : 0;
  return count;
}

double local_noise(const Series& series, Residuals residuals) {
  constexpr double kMedianBend = 1.652;  // Of three independent values of deviation 1.
  std::vector<double> bends;
  for (std::size_t i = series.first + 2; i < series.last; ++i)
    bends.push_back(std::abs(residuals[i] - 2 * residuals[i - 1] + residuals[i - 2]));
  return std::max(series.least_noise, quantile(bends, 0.5) / kMedianBend);
}

// Page's cumulative sums, one for each side.
double departure_time(const Evidence& evidence, const Series& series, Residuals residuals) {
  constexpr double kAlarm = 10;
  const double noise = local_noise(series, residuals);
  std::size_t earliest = series.last;
  for (const double side : {-1, 1}) {
    double sum = 0;
    std::size_t since = series.first;
    for (std::size_t i = series.first; i < series.last && sum < kAlarm; ++i) {
      sum = std::max(0.0, sum + side * standardised(series, residuals[i], noise) - 0.7);
      if (sum == 0) since = i + 1;
    }
    if (sum >= kAlarm) earliest = std::min(earliest, since);
  }
  return evidence.rows[earliest < series.last ? earliest : series.first].time;
}

}  // namespace skua::fitting
