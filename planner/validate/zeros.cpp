#include "planner/validate/zeros.h"

#include <algorithm>
#include <array>

#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>

#include "planner/pddl/arithmetic.h"

namespace skua::validate {
namespace {

using Function = std::function<double(double)>;

constexpr int kMaxDepth = 14;
constexpr std::size_t kSamples = 5;

struct Point {
  double time;
  double value;
};

void append_crossing(const Function& function, Point from, Point to, std::vector<double>& times) {
  if (to.value == 0 && from.value != 0) times.push_back(to.time);
  if (!(from.value * to.value < 0) || !(from.time < to.time)) return;
  std::uintmax_t iterations = 100;
  const auto [low, high] =
      boost::math::tools::toms748_solve(function, from.time, to.time, from.value, to.value,
                                        boost::math::tools::eps_tolerance<double>(), iterations);
  times.push_back((low + high) / 2);
}

/// Brent's method finds the turn only to the square root of the precision, so a parabola finishes the job.
Point find_turn(const Function& function, double from, double to, double bend) {
  const double sign = bend > 0 ? 1 : -1;
  double time = boost::math::tools::brent_find_minima([&](double at) { return sign * function(at); }, from,
                                                      to, std::numeric_limits<double>::digits / 2)
                    .first;
  const double reach = std::min({(to - from) * 1e-3, time - from, to - time});
  const double before = function(time - reach);
  const double after = function(time + reach);
  const double shift = reach * (before - after) / (2 * (before + after - 2 * function(time)));
  if (std::abs(shift) < reach) time += shift;
  return {time, function(time)};
}

// Halves the interval until the function is either clear of zero or shaped like a parabola, with at most one
// turn.
void search(const Function& function, Point from, Point to, int depth, std::vector<double>& times) {
  std::array<double, kSamples> f{from.value, 0, 0, 0, to.value};
  const double gap = (to.time - from.time) / (kSamples - 1);
  for (std::size_t i = 1; i + 1 < kSamples; ++i) f[i] = function(from.time + gap * static_cast<double>(i));
  if (std::ranges::all_of(f, [](double value) { return std::isnan(value); })) return;

  const auto [low, high] = std::ranges::minmax(f);
  const double bend = f[0] - 2 * f[2] + f[4];
  const double wiggle =
      std::max(std::abs(f[3] - 3 * f[2] + 3 * f[1] - f[0]), std::abs(f[4] - 3 * f[3] + 3 * f[2] - f[1]));
  const double margin = std::abs(bend) / 8 + 4 * wiggle + pddl::kTolerance;
  if (low > margin || high < -margin) return;

  const double noise = pddl::kTolerance * 1e-3;
  if (depth < kMaxDepth && wiggle > noise && wiggle > std::max(std::abs(bend), high - low) / 200) {
    const Point middle{from.time + 2 * gap, f[2]};
    search(function, from, middle, depth + 1, times);
    search(function, middle, to, depth + 1, times);
    return;
  }
  if (std::abs(bend) > noise && std::abs(f[4] - f[0]) < 3 * std::abs(bend)) {
    const Point turn = find_turn(function, from.time, to.time, bend);
    if (std::abs(turn.value) <= pddl::kTolerance) times.push_back(turn.time);
    append_crossing(function, from, turn, times);
    from = turn;
  }
  append_crossing(function, from, to, times);
}

}  // namespace

void append_zeros(const Function& function, double span, std::vector<double>& times) {
  search(function, {0, function(0)}, {span, function(span)}, 0, times);
}

}  // namespace skua::validate
