#include "agent/birds/skua/forecast.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace skua::birds {
namespace {

/// No shot is quite sure to win or to fail.
constexpr double kLeastPromise = 0.01;
constexpr double kMostPromise = 0.95;

// The plans' error has a narrow part, a wide one, and one that they all share. These are fitted to the
// results of neighbouring shots, in levels that were set aside for tuning.
constexpr double kNarrowDeg = 0.7;
constexpr double kWideDeg = 3;
constexpr double kNarrowTapS = 0.08;
constexpr double kWideTapS = 0.3;
constexpr double kAlikeWaitS = 2.5;
constexpr double kWideShare = 0.32;
constexpr double kCommonShare = 0.12;

/// A long shot that does win tends to win far more often than a normal distribution allows for.
constexpr double kWidening = 1.6;

double spread_of_coin(double chance) {
  chance = std::clamp(chance, kLeastPromise / 2, 1 - kLeastPromise);
  return std::sqrt(chance * (1 - chance));
}

/// The mean excess of a normal variable over a mark that is so far from its mean.
double expected_excess(double gap, double deviation) {
  const double z = gap / std::max(deviation, 1e-9);
  return deviation * std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2 -
         gap * std::erfc(z / std::numbers::sqrt2) / 2;
}

double likeness(const Shot& a, const Shot& b, double within_deg, double within_s) {
  if (a.power != b.power || a.tap_s.has_value() != b.tap_s.has_value()) return 0;
  const double angles = (a.angle_deg - b.angle_deg) / within_deg;
  const double taps = (a.tap_s.value_or(0) - b.tap_s.value_or(0)) / within_s;
  return std::exp(-(angles * angles + taps * taps) / 2);
}

}  // namespace

Forecast::Forecast(std::vector<Option> options, double repeatability)
    : options_(std::move(options)), repeatability_(repeatability) {
  for (const Option& option : options_) {
    means_.push_back(std::clamp(option.promise + kLeastPromise, kLeastPromise, kMostPromise));
    spreads_.push_back(spread_of_coin(means_.back()));
  }
  for (std::size_t i = 0; i < options_.size(); ++i) variances_.push_back(covariance(i, i));
}

double Forecast::covariance(std::size_t a, std::size_t b) const {
  const double waits = (wait_s(a) - wait_s(b)) / kAlikeWaitS;
  return repeatability_ * spreads_[a] * spreads_[b] * (waits == 0 ? 1 : std::exp(-waits * waits / 2)) *
         ((1 - kWideShare - kCommonShare) * likeness(shot(a), shot(b), kNarrowDeg, kNarrowTapS) +
          kWideShare * likeness(shot(a), shot(b), kWideDeg, kWideTapS) + kCommonShare);
}

double Forecast::deviation(std::size_t option) const {
  return std::sqrt(std::max(0.0, variances_[option])) / spreads_[option] * spread_of_coin(means_[option]);
}

std::size_t Forecast::favourite() const {
  return static_cast<std::size_t>(std::ranges::max_element(means_) - means_.begin());
}

std::size_t Forecast::most_telling() const {
  const std::size_t leader = favourite();
  double runner_up = 0;
  for (std::size_t i = 0; i < means_.size(); ++i)
    runner_up = std::max(runner_up, i == leader ? 0 : means_[i]);
  std::vector<double> gains;
  for (std::size_t i = 0; i < means_.size(); ++i)
    gains.push_back(expected_excess(std::abs(means_[leader] - (i == leader ? runner_up : means_[i])),
                                    kWidening * deviation(i)));
  return static_cast<std::size_t>(std::ranges::max_element(gains) - gains.begin());
}

void Forecast::await(std::size_t option) {
  const double noise = (1 - repeatability_) * spreads_[option] * spreads_[option];
  Lesson lesson{option, std::sqrt(variances_[option] + noise), {}};
  for (std::size_t i = 0; i < options_.size(); ++i) {
    double shared = covariance(option, i);
    for (const Lesson& earlier : lessons_) shared -= earlier.weights[option] * earlier.weights[i];
    variances_[i] -= std::pow(lesson.weights.emplace_back(shared / lesson.deviation), 2);
  }
  lessons_.push_back(std::move(lesson));
}

void Forecast::learn(double result) {
  const Lesson& lesson = lessons_.at(learnt_++);
  const double surprise = (result - means_[lesson.option]) / lesson.deviation;
  for (std::size_t i = 0; i < options_.size(); ++i) means_[i] += surprise * lesson.weights[i];
}

}  // namespace skua::birds
