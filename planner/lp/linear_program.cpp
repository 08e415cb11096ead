#include "planner/lp/linear_program.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <utility>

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

bool are_bounds(std::span<const double> numbers, double none) {
  return std::ranges::all_of(numbers,
                             [&](double number) { return number == none || std::abs(number) < kLargest; });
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

Row Program::add_row(std::span<const Term> terms, double least, double most) {
  const auto row = static_cast<Row>(row_least_.size());
  for (const auto& [column, factor] : terms) {
    auto& entries = columns_[index(column)];
    assert((entries.empty() || entries.back().first != row) && "a column stands in a row once");
    entries.emplace_back(row, factor);
  }
  row_least_.push_back(least == -HUGE_VAL ? -kNoBound : least);
  row_most_.push_back(most == HUGE_VAL ? kNoBound : most);
  return row;
}

struct Simplex {
  /// False if the program holds a number that is too large.
  bool load(const Program& program) {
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
    if (!(is_moderate(program.costs_) && is_moderate(factors) && are_bounds(program.row_least_, -kNoBound) &&
          are_bounds(program.row_most_, kNoBound)))
      return false;
    column_count = program.columns_.size();
    row_count = program.row_least_.size();
    factor_count = factors.size();
    SKUA_CLP(Clp_setLogLevel)(model.get(), 0);
    SKUA_CLP(Clp_loadProblem)
    (model.get(), static_cast<int>(column_count), static_cast<int>(row_count), starts.data(), rows.data(),
     factors.data(), program.least_.data(), program.most_.data(), program.costs_.data(),
     program.row_least_.data(), program.row_most_.data());
    SKUA_CLP(Clp_scaling)(model.get(), 0);
    return true;
  }

  /// Returns how many pivots it made.
  Work run(std::size_t most_pivots) const {
    SKUA_CLP(Clp_setMaximumIterations)(model.get(), static_cast<int>(most_pivots));
    SKUA_CLP(Clp_dual)(model.get(), 0);
    return static_cast<Work>(SKUA_CLP(Clp_numberIterations)(model.get()));
  }

  std::size_t lines() const { return column_count + row_count; }

  std::unique_ptr<Clp_Simplex, void (*)(Clp_Simplex*)> model{SKUA_CLP(Clp_newModel)(),
                                                             SKUA_CLP(Clp_deleteModel)};
  std::size_t column_count = 0;
  std::size_t row_count = 0;
  std::size_t factor_count = 0;
};

Solver::Solver() = default;
Solver::~Solver() = default;

std::optional<Solution> Solver::solve(const Program& program, Work& work) {
  constexpr Work kWorkToStart = 15'000;
  constexpr std::size_t kPivotsPerLine = 10;
  work += kWorkToStart;
  if (!simplex_) simplex_ = std::make_unique<Simplex>();
  if (!simplex_->load(program)) return std::nullopt;
  Clp_Simplex* const model = simplex_->model.get();
  SKUA_CLP(Clp_setPrimalTolerance)(model, 1e-9);
  const std::size_t lines = simplex_->lines();
  work += 100 * lines + simplex_->run(100 + kPivotsPerLine * lines) * (200 + lines / 2);
  if (SKUA_CLP(Clp_isProvenOptimal)(model) == 0) return std::nullopt;
  Solution solution;
  for (const double value : std::span(SKUA_CLP(Clp_getColSolution)(model), simplex_->column_count))
    solution.values.add(value);
  for (const double dual : std::span(SKUA_CLP(Clp_getRowPrice)(model), simplex_->row_count))
    solution.duals.add(dual);
  return solution;
}

WarmSolver::WarmSolver(const Program& program)
    : simplex_(std::make_unique<Simplex>()), is_loaded_(simplex_->load(program)) {
  // Programs over time slots have many equal costs, among which the simplex would stall.
  constexpr int kAlwaysPerturb = 50;
  SKUA_CLP(Clp_setPerturbation)(simplex_->model.get(), kAlwaysPerturb);
}

WarmSolver::~WarmSolver() = default;

WarmSolver::Outcome WarmSolver::solve(std::span<const double> least, std::span<const double> most,
                                      Work& work) {
  constexpr std::size_t kMostPivots = 2000;
  constexpr std::size_t kMostCalls = 12;
  constexpr Work kWorkToStart = 6000;
  work += kWorkToStart;
  if (!is_loaded_) return Outcome::failed;
  assert(least.size() == simplex_->column_count && most.size() == least.size() && "each column has bounds");
  Clp_Simplex* const model = simplex_->model.get();
  SKUA_CLP(Clp_chgColumnLower)(model, least.data());
  SKUA_CLP(Clp_chgColumnUpper)(model, most.data());
  const std::size_t calls = std::exchange(unfinished_calls_, 0) + 1;
  const std::size_t lines = simplex_->lines();
  work += 15 * lines + 2 * simplex_->factor_count + simplex_->run(kMostPivots) * (400 + lines / 2);
  if (SKUA_CLP(Clp_isProvenOptimal)(model) != 0) return Outcome::optimal;
  if (SKUA_CLP(Clp_isProvenPrimalInfeasible)(model) != 0) return Outcome::infeasible;
  if (SKUA_CLP(Clp_isIterationLimitReached)(model) == 0 || calls == kMostCalls) return Outcome::failed;
  unfinished_calls_ = calls;
  return Outcome::unfinished;
}

std::span<const double> WarmSolver::values() const {
  return {SKUA_CLP(Clp_getColSolution)(simplex_->model.get()), simplex_->column_count};
}

std::span<const double> WarmSolver::reduced_costs() const {
  return {SKUA_CLP(Clp_getReducedCost)(simplex_->model.get()), simplex_->column_count};
}

}  // namespace skua::lp
