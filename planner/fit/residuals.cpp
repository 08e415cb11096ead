#include "planner/fit/residuals.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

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

/// Whether at most two neighbours are even half as far out on the same side.
bool is_spike(const Series& series, Residuals residuals, std::size_t row) {
  constexpr std::size_t kWidest = 3;
  const auto joins = [&](std::size_t other) { return residuals[other] / residuals[row] > 0.5; };
  std::size_t first = row;
  std::size_t last = row + 1;
  while (last - first <= kWidest && first > series.first && joins(first - 1)) --first;
  while (last - first <= kWidest && last < series.last && joins(last)) ++last;
  return last - first <= kWidest;
}

/// By von Neumann's ratio, which takes an offset for a likeness too.
double correlation_at(std::span<const double> z, std::size_t lag) {
  double squares = 0;
  double jumps = 0;
  for (std::size_t i = 0; i < z.size(); ++i) {
    squares += z[i] * z[i];
    if (i >= lag) jumps += (z[i] - z[i - lag]) * (z[i] - z[i - lag]);
  }
  return (squares - jumps / 2) / std::max({squares, static_cast<double>(z.size()), 1.0});
}

/// The noise of a filtered sensor resembles its neighbours too, but it soon forgets.
bool has_long_memory(std::span<const double> z, double correlation) {
  constexpr std::array<std::size_t, 5> kLags = {3, 4, 5, 6, 7};
  double squares = 0;
  for (const std::size_t lag : kLags) squares += std::pow(correlation_at(z, lag), 2);
  return std::sqrt(squares / kLags.size()) > 0.55 * correlation;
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
  if (series.kind == Series::Kind::durations || series.first == series.last) return {};
  Pattern pattern;
  double shares = 0;
  double squares = 0;
  double previous = 0;
  std::vector<double> sizes;
  std::vector<double> usual;
  for (std::size_t i = series.first; i < series.last; ++i) {
    const double z = standardised(series, residuals[i], noise);
    const bool is_outlier = std::abs(z) == kOutlying;
    const bool goes_on = std::exchange(previous, z) == z && is_outlier;
    const bool is_stuck = goes_on && evidence.rows[i].value == evidence.rows[i - 1].value;
    sizes.push_back(std::abs(residuals[i]));
    shares += evidence.rows[i].share;
    squares += z * z;
    pattern.outliers += is_outlier ? 1 : 0;
    pattern.is_suspect |= goes_on;
    if (!is_stuck && !(is_outlier && is_spike(series, residuals, i))) usual.push_back(z);
  }
  if (series.kind == Series::Kind::gaps) return {.is_systematic = squares > 2 * shares};

  // In deviations from the correlation of noise, by Fisher's transform.
  const double correlation = std::clamp(correlation_at(usual, 1), 0.0, 1 - 1e-9);
  const double surprise =
      std::atanh(correlation) * std::sqrt(std::max(static_cast<double>(usual.size()) - 3, 0.0));
  const bool is_astray = ends_astray(series, residuals, noise);
  pattern.is_systematic =
      is_astray || (surprise > 4 && correlation > 0.3 && has_long_memory(usual, correlation));
  constexpr double kFewestIndependent = 3;
  const double least = std::min(1.0, kFewestIndependent / shares);
  if (surprise > 2.5)
    pattern.independence =
        pattern.is_systematic ? least : std::max(least, (1 - correlation) / (1 + correlation));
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
