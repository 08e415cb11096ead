#include "agent/birds/alignment.h"

#include <algorithm>
#include <array>

namespace skua::birds {
namespace {

/// How far from true builders leave what they line up.
constexpr double kSloppinessU = 0.07;
/// In standard errors of one thing: further out of line than this is meant.
constexpr double kMostOutOfLine = 3;
constexpr int kAligningRounds = 12;

/// The second should move by `excess_u` less than the first.
struct Tie {
  std::size_t first;
  std::size_t second;
  double excess_u;
};

std::vector<Tie> ties_along(double Point::*axis, const std::vector<Aligned>& things, double gate_u) {
  std::vector<Tie> ties;
  for (std::size_t i = 0; i < things.size(); ++i) {
    const Box& a = things[i].box;
    const Box reach = a.grown(gate_u + kSloppinessU);
    for (std::size_t j = 0; j < i; ++j) {
      const Box& b = things[j].box;
      if (!reach.overlaps(b) || (axis == &Point::y && !(things[i].is_fixed && things[j].is_fixed))) continue;
      const double excess_u = std::ranges::min(
          std::array{b.centre().*axis - a.centre().*axis, b.low.*axis - a.low.*axis,
                     b.high.*axis - a.high.*axis, b.low.*axis - a.high.*axis, b.high.*axis - a.low.*axis},
          {}, [](double each) { return std::abs(each); });
      if (std::abs(excess_u) < gate_u) ties.push_back({i, j, excess_u});
    }
  }
  return ties;
}

}  // namespace

std::vector<Point> aligning_shifts(const std::vector<Aligned>& things, double error_u) {
  const double stiffness = std::pow(error_u / kSloppinessU, 2);
  std::vector<Point> shifts(things.size());
  for (const auto axis : {&Point::x, &Point::y}) {
    const std::vector<Tie> ties = ties_along(axis, things, kMostOutOfLine * error_u);
    for (int round = 0; round < kAligningRounds; ++round) {
      std::vector<double> pulls(things.size());
      std::vector<double> weights(things.size(), 1);
      for (const auto& [first, second, excess_u] : ties) {
        pulls[first] += stiffness * (shifts[second].*axis + excess_u);
        pulls[second] += stiffness * (shifts[first].*axis - excess_u);
        weights[first] += stiffness;
        weights[second] += stiffness;
      }
      for (std::size_t i = 0; i < things.size(); ++i) shifts[i].*axis = pulls[i] / weights[i];
    }
  }
  return shifts;
}

}  // namespace skua::birds
