#pragma once

// Ground formulas as sums, with whatever is known folded in.

#include "planner/ground/task.h"
#include "planner/lp/mixed_program.h"

namespace skua::slots {

using ground::ConditionId;
using ground::ExpressionId;
using lp::Range;
using lp::Sum;
using Variable = ground::Footprint::Variable;

/// It holds if the excess is not negative. A fact counts as 0 or 1.
struct Test {
  Sum excess;
  double tolerance = 0;
  bool is_strict = false;
  bool is_two_valued = false;  ///< The excess is known to be 0 or -1.
};

/// What is left of a condition.
struct Residue {
  std::vector<Test> tests{};
  bool is_false = false;
  bool is_whole = true;  ///< Otherwise it has other parts too, which are not linear.

  bool is_true() const { return !is_false && is_whole && tests.empty(); }
};

class Reader {
 public:
  explicit Reader(const ground::Formulas& formulas) : formulas_(formulas) {}
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  virtual ~Reader() = default;

  /// Empty if it is not linear, or has no value.
  std::optional<Sum> read(ExpressionId id);
  Residue read(ConditionId id);
  Residue read(std::span<const ConditionId> conjuncts);

 protected:
  virtual std::optional<Sum> value_of(Variable variable) = 0;
  virtual std::optional<Sum> read_non_linear(pddl::Operation /*operation*/, const Sum& /*left*/,
                                             const Sum& /*right*/) {
    return std::nullopt;
  }
  /// Whether the fact's value can only be 0 or 1.
  virtual bool is_two_valued(Variable /*fact*/) const { return false; }
  virtual bool columns_have_values() const { return false; }
  virtual Residue read_either(const std::vector<Residue>& /*cases*/) { return {.is_whole = false}; }

 private:
  void add(ConditionId id, Residue& residue);
  void add_comparison(const ground::Condition& comparison, Residue& residue);
  Residue read_any(const ground::Condition& any);

  const ground::Formulas& formulas_;
};

/// The factor that makes `of` the sum, if there is one. Neither is constant.
std::optional<double> ratio_of(const Sum& sum, const Sum& of);

inline lp::Column column_of(Variable variable) {
  return lp::Column{variable};
}
inline Variable variable_of(const lp::Term& term) {
  return static_cast<Variable>(term.column);
}

/// Each variable has the value that is given, or if that is not a number, stands for itself as a column.
class SymbolicReader final : public Reader {
 public:
  SymbolicReader(const ground::Formulas& formulas, const std::vector<double>& values)
      : Reader(formulas), values_(values) {}

 private:
  std::optional<Sum> value_of(Variable variable) override {
    return std::isnan(values_[variable]) ? Sum(column_of(variable)) : Sum(values_[variable]);
  }

  const std::vector<double>& values_;
};

}  // namespace skua::slots
