#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <vector>

namespace skua::experiments {

/// At 95%.
struct Confidence {
  double low;
  double high;
};

double mean(std::span<const double> values);
/// Interpolated. There must be a value.
double quantile(std::vector<double> values, double share);
/// Wilson's interval for a share observed in this many trials.
Confidence share_interval(double share, std::size_t trials);
/// Student's, for a quantity that is never below `least`. Empty for fewer than two values.
std::optional<Confidence> mean_interval(std::span<const double> values, double least = -INFINITY);
/// The two-sided p-value of the exact sign test.
double sign_test(std::size_t ahead, std::size_t behind);
/// For a cost, (best + 1) / (metric + 1), and at most 1. That is written in terms of the shortfall, so that
/// it also serves a metric that is negative or is to be maximised.
double quality_score(double metric, double best_known, bool is_maximised);

}  // namespace skua::experiments
