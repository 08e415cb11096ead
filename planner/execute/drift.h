#pragma once

// Tells noise from news. A prediction stands as long as the readings agree with it, so that noise alone does
// not shake the plan.

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

namespace skua::execution {

/// The errors of one fluent's predictions, under a two-sided CUSUM test.
class Drift {
 public:
  /// Whether the prediction must now give way. The deviation is that of the sensor, and is positive.
  bool add(double error, double deviation) {
    // One wild reading must not raise the alarm, and after a jump the older errors say nothing.
    const double score = std::clamp(error / deviation, -kMostScore, kMostScore);
    if (!recent_.empty() && std::abs(error - recent_.back()) > kAlarm * deviation) recent_.clear();
    recent_.push_back(error);
    if (recent_.size() > kRecent) recent_.pop_front();
    above_ = std::max(0.0, above_ + score - kAllowance);
    below_ = std::max(0.0, below_ - score - kAllowance);
    return std::max(above_, below_) > kAlarm;
  }

  /// What to add to the prediction. The test begins anew.
  double take_correction() {
    const double mean = std::reduce(recent_.begin(), recent_.end()) / static_cast<double>(recent_.size());
    *this = {};
    return mean;
  }

 private:
  // In deviations. Noise alone raises the alarm about once in 1,300 readings.
  static constexpr double kAllowance = 0.5;
  static constexpr double kAlarm = 6;
  static constexpr double kMostScore = 4;
  static constexpr std::size_t kRecent = 4;

  double above_ = 0;
  double below_ = 0;
  std::deque<double> recent_;
};

}  // namespace skua::execution
