#pragma once

// What the differences between the evidence and a model say: how likely they are, and whether they are noise.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "planner/fit/evidence.h"

namespace skua::fitting {

/// One for each row.
using Residuals = std::span<const double>;

/// A residual of more than so many deviations is an outlier.
inline constexpr double kOutlying = 4;

/// Twice the negative logarithm of the likelihood, with each series at its likeliest noise. The distribution
/// is normal in the middle, and its tails fall only as a power, so that outliers have little say.
struct Loss {
  std::vector<double> noise{};  ///< For each series.
  std::vector<double> costs{};
  double total = 0;
};

Loss loss_of(const Evidence& evidence, Residuals residuals);

enum class Weighting : std::uint8_t {
  huber,  ///< Convex, so it finds its way from afar.
  tails,  ///< Leads to the least loss nearby.
};

std::vector<double> weights_of(const Evidence& evidence, Residuals residuals, const Loss& loss,
                               Weighting weighting);

/// The residuals of one series, in their order.
struct Pattern {
  std::size_t outliers = 0;
  double independence = 1;     ///< What one of them is worth, since it resembles its neighbours.
  bool is_systematic = false;  ///< They are not noise.
  bool is_negligible = false;  ///< They are tiny beside the range of the values.
  bool is_suspect = false;     ///< They may be noise, but are worth a wider search.
};

Pattern pattern_of(const Evidence& evidence, const Series& series, Residuals residuals, double noise);

/// Whether noise, outliers and trifles are all that is left of the readings.
bool is_explained(const Evidence& evidence, Residuals residuals, const Loss& loss);
/// How many series a better model might well fit better.
std::size_t count_suspect(const Evidence& evidence, Residuals residuals, const Loss& loss);

/// The noise as the differences of neighbours show it, which a wrong model hardly changes.
double local_noise(const Series& series, Residuals residuals);
/// When the residuals begin to lean to one side.
double departure_time(const Evidence& evidence, const Series& series, Residuals residuals);

}  // namespace skua::fitting
