#include "planner/refute/shortage.h"

#include <numeric>

namespace skua::refute {
namespace {

enum class Treatment : std::uint8_t { kept, eased, dropped };

/// Farkas's lemma.
std::optional<Shortage> checked(const Inequalities& system, std::vector<double> weights) {
  constexpr double kNoise = 1e-9;
  constexpr double kLeastShortage = 1e-5;
  IdVector<lp::Column, double> sums(system.columns.size());
  IdVector<lp::Column, double> sizes(system.columns.size());
  double amount = 0;
  double size = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] < kNoise) weights[i] = 0;
    amount += weights[i] * system.rows[i].least;
    size += weights[i] * std::abs(system.rows[i].least);
    for (const auto& [column, factor] : system.rows[i].terms) {
      sums[column] += weights[i] * factor;
      sizes[column] += weights[i] * std::abs(factor);
    }
  }
  for (const lp::Column column : sums.ids()) {
    if (std::abs(sums[column]) > kNoise * sizes[column])
      amount -= (system.columns[column] * pddl::Interval::of(sums[column])).high;
  }
  if (!(amount > kLeastShortage + 100 * kNoise * size)) return std::nullopt;
  return Shortage{std::move(weights), amount};
}

/// The duals of the program that eases the rows as little as it can. Empty if that has no optimum.
template <class Treat>
std::optional<std::vector<double>> weights_of(const Inequalities& system, lp::Solver& solver, Effort& effort,
                                              const Treat& treat) {
  lp::Program program;
  for (const pddl::Interval bounds : system.columns) program.add_column(bounds.low, bounds.high, 0);
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < system.rows.size(); ++i) {
    if (treat(i) == Treatment::dropped) continue;
    std::vector<lp::Term> terms = system.rows[i].terms;
    if (treat(i) == Treatment::eased) terms.push_back({program.add_column(0, HUGE_VAL, 1), 1});
    program.add_row(terms, system.rows[i].least);
    places.push_back(i);
  }
  Work work = 0;
  const std::optional<lp::Solution> solution = solver.solve(program, work);
  effort.spend(work);
  if (!solution) return std::nullopt;
  std::vector<double> weights(system.rows.size());
  for (const lp::Row row : solution->duals.ids()) weights[places[index(row)]] = solution->duals[row];
  return weights;
}

}  // namespace

std::optional<Shortage> find_shortage(const Inequalities& system, Effort& effort) {
  constexpr std::size_t kMostTriedAlone = 6;
  lp::Solver solver;
  const auto is_supply = [&](std::size_t row) { return system.rows[row].is_supply; };
  std::optional<std::vector<double>> weights = weights_of(system, solver, effort, [&](std::size_t row) {
    return is_supply(row) ? Treatment::eased : Treatment::kept;
  });
  if (!weights) {
    weights = weights_of(system, solver, effort, [&](std::size_t row) {
      return is_supply(row) ? Treatment::dropped : Treatment::eased;
    });
    return weights ? checked(system, std::move(*weights)) : std::nullopt;
  }
  const std::optional<Shortage> joint = checked(system, std::move(*weights));
  std::vector<std::size_t> suspects;
  for (std::size_t row = 0; joint && row < system.rows.size(); ++row) {
    if (is_supply(row) && joint->weights[row] > 0) suspects.push_back(row);
  }
  if (suspects.size() == 1) return joint;
  suspects.resize(std::min(suspects.size(), kMostTriedAlone));
  for (const std::size_t suspect : suspects) {
    weights = weights_of(system, solver, effort, [&](std::size_t row) {
      if (row == suspect) return Treatment::eased;
      return is_supply(row) ? Treatment::dropped : Treatment::kept;
    });
    if (auto alone = weights ? checked(system, std::move(*weights)) : std::nullopt) return alone;
  }
  return joint;
}

}  // namespace skua::refute
