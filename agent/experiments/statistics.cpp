#include "agent/experiments/statistics.h"

#include <algorithm>
#include <numeric>

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace skua::experiments {

double mean(std::span<const double> values) {
  return values.empty()
             ? 0
             : std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], place - std::floor(place));
}

Confidence share_interval(double share, std::size_t trials) {
  constexpr double kZ = 1.959964;
  const double weight = kZ * kZ / static_cast<double>(trials);
  const double reach = std::sqrt(weight * (share * (1 - share) + weight / 4));
  return {std::max(0.0, (share + weight / 2 - reach) / (1 + weight)),
          std::min(1.0, (share + weight / 2 + reach) / (1 + weight))};
}

std::optional<Confidence> mean_interval(std::span<const double> values, double least) {
  if (values.size() < 2) return std::nullopt;
  const auto count = static_cast<double>(values.size());
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  const double reach = boost::math::quantile(boost::math::students_t(count - 1), 0.975) *
                       std::sqrt(squares / (count - 1) / count);
  return Confidence{std::max(least, centre - reach), centre + reach};
}

double sign_test(std::size_t ahead, std::size_t behind) {
  if (ahead + behind == 0) return 1;
  return std::min(1.0, 2 * cdf(boost::math::binomial(static_cast<double>(ahead + behind), 0.5),
                               static_cast<double>(std::min(ahead, behind))));
}

double quality_score(double metric, double best_known, bool is_maximised) {
  const double shortfall = std::max(0.0, is_maximised ? best_known - metric : metric - best_known);
  return (std::abs(best_known) + 1) / (std::abs(best_known) + 1 + shortfall);
}

}  // namespace skua::experiments
