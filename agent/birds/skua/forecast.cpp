#include "agent/birds/skua/forecast.h"

#include <algorithm>
#include <cmath>

namespace skua::birds {
namespace {

// The prior is fitted to how often shots of each promise won, in tasks that were set aside for tuning.
constexpr double kYieldOfHit = 0.02;
constexpr double kYieldOfPlan = 0.9;
constexpr double kSpreadOfAny = 0.05;
constexpr double kSpreadOfHit = 0.2;
constexpr double kSpreadOfPlan = 0.38;
/// From this promise on, the doubt about a plan grows no further.
constexpr double kFullPromise = 0.6;

// The model's error has a narrow part, a wide one, and one that all its plans share.
constexpr double kNarrowDeg = 0.9;
constexpr double kWideDeg = 3;
constexpr double kNarrowTapS = 0.08;
constexpr double kWideTapS = 0.3;
constexpr double kAlikeWaitS = 2.5;
constexpr double kWideShare = 0.35;
constexpr double kCommonShare = 0.18;

double likeness(const Shot& a, const Shot& b, double within_deg, double within_s) {
  if (a.power != b.power || a.tap_s.has_value() != b.tap_s.has_value()) return 0;
  const double angles = (a.angle_deg - b.angle_deg) / within_deg;
  const double taps = (a.tap_s.value_or(0) - b.tap_s.value_or(0)) / within_s;
  return std::exp(-(angles * angles + taps * taps) / 2);
}

}  // namespace

Forecast::Forecast(std::vector<Option> options, double noise) : options_(std::move(options)), noise_(noise) {
  for (const Option& option : options_) {
    means_.push_back(kYieldOfHit * option.contact + kYieldOfPlan * option.promise);
    spreads_.push_back(std::hypot(kSpreadOfAny, kSpreadOfHit * option.contact,
                                  kSpreadOfPlan * std::sqrt(std::min(1.0, option.promise / kFullPromise))));
  }
  for (std::size_t i = 0; i < options_.size(); ++i) variances_.push_back(covariance(i, i));
}

double Forecast::covariance(std::size_t a, std::size_t b) const {
  const double waits = (wait_s(a) - wait_s(b)) / kAlikeWaitS;
  return spreads_[a] * spreads_[b] * (waits == 0 ? 1 : std::exp(-waits * waits / 2)) *
         ((1 - kWideShare - kCommonShare) * likeness(shot(a), shot(b), kNarrowDeg, kNarrowTapS) +
          kWideShare * likeness(shot(a), shot(b), kWideDeg, kWideTapS) +
          kCommonShare * std::sqrt(options_[a].promise * options_[b].promise));
}

double Forecast::bound(std::size_t option, double deviations) const {
  return means_[option] + deviations * std::sqrt(std::max(0.0, variances_[option]));
}

std::size_t Forecast::best(double deviations) const {
  std::size_t leader = 0;
  for (std::size_t i = 1; i < options_.size(); ++i) {
    if (bound(i, deviations) > bound(leader, deviations)) leader = i;
  }
  return leader;
}

void Forecast::await(std::size_t option) {
  Lesson lesson{option, std::sqrt(variances_[option] + noise_), {}};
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
