#pragma once

// Linear programs. Only linear_program.cpp knows which library solves them.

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

/// The least total cost of the columns, each within its bounds, such that each row's sum reaches its bound.
class Program {
 public:
  /// A bound may be infinite.
  Column add_column(double least, double most, double cost);
  /// No column may stand in it twice.
  Row add_row(std::span<const Term> terms, double least);

 private:
  friend class Solver;

  std::vector<double> least_, most_, costs_, row_bounds_;
  std::vector<std::vector<std::pair<Row, double>>> columns_;
};

struct Solution {
  IdVector<Column, double> values;
  IdVector<Row, double> duals;  ///< What the cost would gain by each unit added to the row's bound.
};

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
  struct Simplex;
  std::unique_ptr<Simplex> simplex_;
};

}  // namespace skua::lp
