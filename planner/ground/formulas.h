#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/pddl/arithmetic.h"
#include "support/id_table.h"
#include "support/strong_id.h"

namespace skua::ground {

using pddl::Comparison;
using pddl::Operation;
using pddl::Update;

enum class FactId : std::uint32_t {};
enum class FluentId : std::uint32_t {};
enum class ExpressionId : std::uint32_t {};
enum class ConditionId : std::uint32_t {};

struct Expression {
  enum class Kind : std::uint8_t { constant, fluent, operation };
  Kind kind = Kind::constant;
  Operation operation = Operation::add;
  FluentId fluent{};
  ExpressionId left{};
  ExpressionId right{};  ///< The same as `left` in a unary operation.
  double value = 0;
};

/// Negation stands only on facts and on tests of definedness. The empty `all` is true, and the empty `any` is
/// false.
struct Condition {
  enum class Kind : std::uint8_t { all, any, literal, comparison, defined };
  Kind kind = Kind::all;
  bool positive = true;
  Comparison comparison = Comparison::equal;  ///< Of `term` with `bound`.
  FactId fact{};
  ExpressionId term{};
  double bound = 0;
  double tolerance = 0;
  std::vector<ConditionId> children{};
  bool operator==(const Condition&) const = default;
};

inline constexpr ConditionId kTrue{0};
inline constexpr ConditionId kFalse{1};

/// All the expressions and conditions of a ground task. Equal formulas share one id, constants are folded as
/// formulas are made, and a part always has a lower id than the whole.
class Formulas {
 public:
  Formulas();

  ExpressionId constant(double value);
  ExpressionId fluent(FluentId fluent);
  ExpressionId apply(Operation operation, ExpressionId left, ExpressionId right);

  ConditionId literal(FactId fact, bool positive);
  /// Moves added constants into the bound, so that many thresholds share one term.
  ConditionId compare(Comparison comparison, ExpressionId left, ExpressionId right,
                      pddl::Tolerance tolerance = {});
  ConditionId defined(ExpressionId term, bool positive = true);
  ConditionId all(const std::vector<ConditionId>& parts) { return junction(Condition::Kind::all, parts); }
  ConditionId any(const std::vector<ConditionId>& parts) { return junction(Condition::Kind::any, parts); }

  const Expression& operator[](ExpressionId id) const { return expressions_[id]; }
  const Condition& operator[](ConditionId id) const { return conditions_[id]; }
  IdRange<ExpressionId> expression_ids() const { return expressions_.ids(); }
  std::size_t expression_count() const { return expressions_.size(); }
  std::size_t condition_count() const { return conditions_.size(); }

  std::optional<double> constant_value(ExpressionId id) const;
  /// The children of a conjunction, or else the condition itself.
  std::vector<ConditionId> conjuncts(ConditionId id) const;

  /// The subexpressions of `root`, each once, parts first.
  std::vector<ExpressionId> parts_of(ExpressionId root) const;
  std::vector<FluentId> fluents_in(ExpressionId root) const;

  /// Visits each literal, comparison and test of definedness.
  template <class Visit>
  void for_each_leaf(ConditionId id, const Visit& visit) const {
    const Condition& condition = conditions_[id];
    if (condition.kind != Condition::Kind::all && condition.kind != Condition::Kind::any)
      return visit(id, condition);
    for (const ConditionId child : condition.children) for_each_leaf(child, visit);
  }

 private:
  /// `sign * term + offset`, where a missing term is zero.
  struct Shifted {
    std::optional<ExpressionId> term;
    bool negated = false;
    double offset = 0;
  };

  Shifted peel(ExpressionId id) const;
  std::optional<ExpressionId> shortcut(Operation operation, ExpressionId left, ExpressionId right);
  ConditionId junction(Condition::Kind kind, const std::vector<ConditionId>& parts);
  ExpressionId intern(const Expression& expression);
  ConditionId intern(Condition condition);

  IdVector<ExpressionId, Expression> expressions_;
  IdVector<ConditionId, Condition> conditions_;
  IdTable<ExpressionId> expression_table_;
  IdTable<ConditionId> condition_table_;
};

}  // namespace skua::ground
