#include "planner/lp/linear_program.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>

#include <Clp_C_Interface.h>

#include "support/platform/shared_library.h"

namespace skua::lp {
namespace {

constexpr double kNoBound = std::numeric_limits<double>::max();

/// Clp takes any larger number for infinite, and aborts on such a cost.
constexpr double kLargest = 1e18;

bool is_moderate(std::span<const double> numbers) {
  return std::ranges::all_of(numbers, [](double number) { return std::abs(number) < kLargest; });
}

#ifdef SKUA_CLP_PATH
/// Loaded at the first program, so that a run that needs none starts as fast as it can.
const SharedLibrary& clp() {
  static const SharedLibrary library("Clp, the solver of linear programs", {SKUA_CLP_PATH, SKUA_CLP_NAME});
  return library;
}
#define SKUA_CLP(function)                                                \
  [] {                                                                    \
    static auto* const found = clp().find<decltype(function)>(#function); \
    return found;                                                         \
  }()
#else
#define SKUA_CLP(function) function
#endif

}  // namespace

Column Program::add_column(double least, double most, double cost) {
  least_.push_back(least > -kLargest ? std::min(least, kLargest) : -kNoBound);
  most_.push_back(most < kLargest ? std::max(most, -kLargest) : kNoBound);
  costs_.push_back(cost);
  columns_.emplace_back();
  return static_cast<Column>(columns_.size() - 1);
}

Row Program::add_row(std::span<const Term> terms, double least) {
  const auto row = static_cast<Row>(row_bounds_.size());
  for (const auto& [column, factor] : terms) {
    auto& entries = columns_[index(column)];
    assert((entries.empty() || entries.back().first != row) && "a column stands in a row once");
    entries.emplace_back(row, factor);
  }
  row_bounds_.push_back(least);
  return row;
}

struct Solver::Simplex {
  std::unique_ptr<Clp_Simplex, void (*)(Clp_Simplex*)> model{SKUA_CLP(Clp_newModel)(),
                                                             SKUA_CLP(Clp_deleteModel)};
};

Solver::Solver() = default;
Solver::~Solver() = default;

std::optional<Solution> Solver::solve(const Program& program, Work& work) {
  constexpr Work kWorkToStart = 15'000;
  constexpr int kPivotsPerLine = 10;
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> rows;
  std::vector<double> factors;
  for (const auto& column : program.columns_) {
    for (const auto& [row, factor] : column) {
      rows.push_back(static_cast<int>(row));
      factors.push_back(factor);
    }
    starts.push_back(static_cast<CoinBigIndex>(rows.size()));
  }
  work += kWorkToStart;
  if (!(is_moderate(program.costs_) && is_moderate(factors) && is_moderate(program.row_bounds_)))
    return std::nullopt;
  const auto column_count = static_cast<int>(program.columns_.size());
  const auto row_count = static_cast<int>(program.row_bounds_.size());
  if (!simplex_) simplex_ = std::make_unique<Simplex>();
  Clp_Simplex* const model = simplex_->model.get();
  SKUA_CLP(Clp_setLogLevel)(model, 0);
  SKUA_CLP(Clp_loadProblem)
  (model, column_count, row_count, starts.data(), rows.data(), factors.data(), program.least_.data(),
   program.most_.data(), program.costs_.data(), program.row_bounds_.data(), nullptr);
  SKUA_CLP(Clp_scaling)(model, 0);
  SKUA_CLP(Clp_setPrimalTolerance)(model, 1e-9);
  SKUA_CLP(Clp_setMaximumIterations)(model, 100 + kPivotsPerLine * (column_count + row_count));
  SKUA_CLP(Clp_dual)(model, 0);
  const auto lines = static_cast<Work>(column_count + row_count);
  work += 100 * lines + static_cast<Work>(SKUA_CLP(Clp_numberIterations)(model)) * (200 + lines / 2);
  if (SKUA_CLP(Clp_isProvenOptimal)(model) == 0) return std::nullopt;
  Solution solution;
  for (const double value : std::span(SKUA_CLP(Clp_getColSolution)(model), program.columns_.size()))
    solution.values.add(value);
  for (const double dual : std::span(SKUA_CLP(Clp_getRowPrice)(model), program.row_bounds_.size()))
    solution.duals.add(dual);
  return solution;
}

}  // namespace skua::lp
