#pragma once

// Linear programs. Only linear_program.cpp knows which library solves them.

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "support/strong_id.h"
#include "support/work.h"

namespace skua::lp {

enum class Column : std::uint32_t {};
enum class Row : std::uint32_t {};

struct Term {
  Column column;
  double factor;
};

/// The least total cost of the columns, each within its bounds, such that each row's sum is within its own.
class Program {
 public:
  /// A bound may be infinite.
  Column add_column(double least, double most, double cost);
  /// No column may stand in it twice.
  Row add_row(std::span<const Term> terms, double least, double most = HUGE_VAL);

 private:
  friend struct Simplex;

  std::vector<double> least_, most_, costs_, row_least_, row_most_;
  std::vector<std::vector<std::pair<Row, double>>> columns_;
};

struct Solution {
  IdVector<Column, double> values;
  IdVector<Row, double> duals;  ///< What the cost would gain by each unit added to the row's bound.
};

struct Simplex;

/// For one thread.
class Solver {
 public:
  Solver();
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  /// Empty if the program has no optimum, holds a number beyond 1e18, or takes too many pivots. Adds its
  /// effort to `work`.
  std::optional<Solution> solve(const Program& program, Work& work);

 private:
  std::unique_ptr<Simplex> simplex_;
};

/// Solves one program again and again with other bounds on its columns, each time from the last basis. For
/// one thread.
class WarmSolver {
 public:
  enum class Outcome : std::uint8_t { optimal, infeasible, unfinished, failed };

  explicit WarmSolver(const Program& program);
  WarmSolver(const WarmSolver&) = delete;
  WarmSolver& operator=(const WarmSolver&) = delete;
  ~WarmSolver();

  /// Makes a limited number of pivots, and goes on at the next call if that leaves it unfinished.
  Outcome solve(std::span<const double> least, std::span<const double> most, Work& work);
  /// By column, until the next call of `solve`.
  std::span<const double> values() const;
  std::span<const double> reduced_costs() const;

 private:
  std::unique_ptr<Simplex> simplex_;
  bool is_loaded_;
  std::size_t unfinished_calls_ = 0;
};

}  // namespace skua::lp
