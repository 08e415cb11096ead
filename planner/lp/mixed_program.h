#pragma once

// Mixed-integer programs, written with sums of columns.

#include "planner/lp/linear_program.h"

namespace skua::lp {

/// A constant plus multiples of columns.
struct Sum {
  Sum() = default;
  explicit Sum(double value) : constant(value) {}
  explicit Sum(Column column) : terms{{column, 1}} {}

  Sum& add(const Sum& other, double factor = 1);
  bool is_constant() const { return terms.empty(); }
  bool is_zero() const { return terms.empty() && constant == 0; }
  double factor_of(Column column) const;
  double at(const IdVector<Column, double>& values) const;

  double constant = 0;
  std::vector<Term> terms;  ///< In order of column.
};

inline Sum operator+(Sum one, const Sum& other) {
  one.add(other);
  return one;
}
inline Sum operator-(Sum one, const Sum& other) {
  one.add(other, -1);
  return one;
}
inline Sum operator*(double factor, const Sum& sum) {
  Sum product;
  product.add(sum, factor);
  return product;
}

/// Either end may be infinite.
struct Range {
  double least = -HUGE_VAL;
  double most = HUGE_VAL;
};

enum class Values : bool { real, whole };

/// The largest number of which both are whole multiples, or 0 if that has more than six decimals. 0 is a
/// multiple of all.
double common_unit(double one, double other);

struct MixedProgram {
  struct Variable : Range {
    Values values = Values::real;
    bool leads = false;  ///< It is branched on before the others, which mostly follow from such.
  };
  struct Constraint : Range {
    std::vector<Term> terms;
  };

  Sum add_column(Range range, Values values = Values::real);
  /// On one column this narrows its range, and on whole columns it is rounded.
  void constrain(const Sum& sum, Range range);
  /// The same value with one term at most, so that what is added to it stays short.
  Sum shortened(const Sum& sum);
  void lead_by(const Sum& sum);
  Range range_of(const Sum& sum) const;
  bool is_whole(const Sum& sum) const;
  /// Of which the terms can only add up to multiples, or 0.
  double unit_of(std::span<const Term> terms) const;
  /// Narrows the columns by the rows, and drops the rows that then always hold.
  void propagate(Work& work);

  IdVector<Column, Variable> columns;
  std::vector<Constraint> rows;
  Sum cost;
  bool is_infeasible = false;  ///< If that has shown already.

 private:
  bool narrow(Column column, Range range);
  bool narrow_by(const Constraint& row);
};

}  // namespace skua::lp
