#pragma once

// A task without time, as the estimates and the pruning see it. What a step needs is a part of its
// precondition, and what it may do is at least what it does, so every plan of the task is one here too.

#include "planner/optimal/lists.h"
#include "planner/optimal/numbers.h"
#include "support/work.h"

namespace skua::optimal {

/// A fact or its negation.
enum class Literal : std::uint32_t {};

constexpr Literal literal_of(FactId fact, bool is_true = true) {
  return static_cast<Literal>(2 * index(fact) + (is_true ? 0 : 1));
}
constexpr Literal negation_of(Literal literal) {
  return static_cast<Literal>(index(literal) ^ 1);
}
constexpr FactId fact_of(Literal literal) {
  return static_cast<FactId>(index(literal) / 2);
}
constexpr bool is_positive(Literal literal) {
  return index(literal) % 2 == 0;
}
inline bool holds(Literal literal, StateView state) {
  return state.holds(fact_of(literal)) == is_positive(literal);
}

/// The simple conjuncts of a condition.
struct Needs {
  std::vector<Literal> literals;  ///< In order, and none of them derived.
  std::vector<Threshold> thresholds;

  bool has(Literal literal) const { return std::ranges::binary_search(literals, literal); }
};

struct Step {
  double least_cost = 0;
  Needs needs;
  std::vector<Literal> sets;     ///< True afterwards, and not needed before.
  std::vector<Literal> may_set;  ///< By conditional effects.
  std::vector<Change> changes;
  bool is_useless = false;  ///< It is proved to be in no plan.

  /// The literals that are certain to hold after it.
  std::vector<Literal> outcome() const;
};

struct StepTask {
  /// Making one takes this much for each unit of its size.
  static constexpr Work kWorkPerPart = 20;

  /// Whether the task has no time, and a cost that has a value. That cost must also never fall.
  static bool can_hold(const ground::Task& task);

  /// The ground task must outlive it.
  StepTask(const ground::Task& task, const Budget& budget);

  /// The least cost that a way can have if it costs at least this much.
  double rounded_up(double cost) const;
  bool is_met(const Threshold& threshold, StateView state) const {
    return threshold.term_in(state, source.formulas) >= threshold.least;
  }
  std::size_t literal_count() const { return 2 * source.facts.size(); }
  /// The useful steps that change a fluent of the threshold.
  std::vector<ActionId> steps_bearing_on(const Threshold& threshold) const;

  const ground::Task& source;
  Numbers numbers;
  IdVector<FactId, bool> is_derived;
  IdVector<ActionId, Step> steps;
  Needs goal;
  Lists<FluentId, ActionId> changers;
  double cost_unit = 0;  ///< Every cost is a multiple of it, unless it is 0.
  Work size = 0;         ///< Of all the steps together.
};

}  // namespace skua::optimal
