#include "planner/heuristics/interval_relaxation.h"

#include <map>

namespace skua::heuristics {
namespace {

using ground::Condition;
using ground::FluentId;
using pddl::Comparison;
using pddl::Operation;

constexpr double kInfinity = Interval::kInfinity;
constexpr int kMaxLayers = 64;
/// Later layers are longer, so that a horizon of a thousand steps takes about thirty.
constexpr double kLayerGrowth = 0.25;

Interval allowed_by(const Condition& comparison) {
  return {comparison.comparison >= Comparison::equal ? comparison.bound - comparison.tolerance : -kInfinity,
          comparison.comparison <= Comparison::equal ? comparison.bound + comparison.tolerance : kInfinity};
}

Interval allowed_by(const ground::Formulas& formulas, ground::ConditionId condition, FluentId fluent) {
  Interval allowed = Interval::everything();
  for (const ground::ConditionId id : formulas.conjuncts(condition)) {
    const Condition& part = formulas[id];
    if (part.kind == Condition::Kind::comparison &&
        formulas[part.term].kind == ground::Expression::Kind::fluent &&
        formulas[part.term].fluent == fluent) {
      allowed = allowed.intersection(allowed_by(part));
    }
  }
  return allowed;
}

/// An estimate sweeps over the whole task many times, so successors get one at once only on a tiny task.
constexpr std::size_t kMostEagerIntervalWork = 500;

template <bool kProvesDeadEnds>
class IntervalEvaluator final : public Evaluator {
 public:
  explicit IntervalEvaluator(const Context& context) : relaxation_(context) {}

  double estimate(const Node& node) override {
    const double steps = relaxation_.steps_to_goal(node.state);
    return !kProvesDeadEnds || steps < kHopeless || relaxation_.can_reach_goal(node.state) ? steps : kDeadEnd;
  }

 private:
  IntervalRelaxation relaxation_;
};

}  // namespace

IntervalRelaxation::IntervalRelaxation(const Context& context)
    : task_(context.ground),
      delta_(context.delta),
      poller_(context.budget),
      facts_(task_.facts.size()),
      fluents_(task_.fluents.size()),
      rates_(task_.fluents.size()),
      midway_(task_.fluents.size()),
      values_(task_.formulas.expression_count()),
      truths_(task_.formulas.condition_count()) {
  ground::Task::for_each_operator(task_, [&](const ground::Operator& op) {
    poller_.tick();
    std::map<FluentId, int> writes;
    for (const ground::Effect& effect : op.effects) {
      for (const ground::NumericEffect& update : effect.updates) ++writes[update.target];
    }
    for (const ground::Effect& effect : op.effects) {
      Effect& relaxed = effects_.emplace_back(Effect{op.precondition, &effect, {}});
      for (const ground::NumericEffect& update : effect.updates) {
        // A second update of one fluent starts from where the first left it.
        relaxed.updates.push_back({update, writes[update.target] > 1
                                               ? Interval::everything()
                                               : allowed_by(task_.formulas, op.precondition, update.target)});
      }
    }
  });
}

void IntervalRelaxation::load(dynamics::StateView state) {
  for (const ground::FactId fact : facts_.ids()) facts_[fact] = {state.holds(fact), !state.holds(fact)};
  for (const ground::Axiom& axiom : task_.axioms) facts_[axiom.head].may_fail = true;
  for (const FluentId fluent : fluents_.ids()) fluents_[fluent] = Interval::of(state.value(fluent));
  swept_ = fluents_;
}

void IntervalRelaxation::evaluate_expressions(const IdVector<FluentId, Interval>& fluents) {
  for (const ground::ExpressionId id : values_.ids()) {
    const ground::Expression& expression = task_.formulas[id];
    if (expression.kind == ground::Expression::Kind::constant) {
      values_[id] = Interval::of(expression.value);
    } else if (expression.kind == ground::Expression::Kind::fluent) {
      values_[id] = fluents[expression.fluent];
    } else if (expression.operation == Operation::multiply && expression.left == expression.right) {
      values_[id] = square(values_[expression.left]);
    } else {
      values_[id] = apply(expression.operation, values_[expression.left], values_[expression.right]);
    }
  }
}

IntervalRelaxation::Truth IntervalRelaxation::truth_of(const Condition& condition) const {
  if (condition.kind == Condition::Kind::literal) {
    const Truth fact = facts_[condition.fact];
    return condition.positive ? fact : Truth{fact.may_fail, fact.may_hold};
  }
  if (condition.kind == Condition::Kind::defined)
    // An interval with values in it does not say whether the term may also have none.
    return condition.positive ? Truth{!values_[condition.term].empty(), values_[condition.term].empty()}
                              : Truth{true, true};
  if (condition.kind == Condition::Kind::comparison) {
    const Interval value = values_[condition.term];
    if (value.empty()) return {false, true};
    // Boundaries are included, because a strict event fires on one.
    return {!value.intersection(allowed_by(condition)).empty(),
            !pddl::satisfies(condition.comparison, value.low - condition.bound, condition.tolerance) ||
                !pddl::satisfies(condition.comparison, value.high - condition.bound, condition.tolerance)};
  }
  const bool needs_all = condition.kind == Condition::Kind::all;
  Truth truth{needs_all, !needs_all};
  for (const ground::ConditionId child : condition.children) {
    const Truth part = truths_[child];
    truth = needs_all ? Truth{truth.may_hold && part.may_hold, truth.may_fail || part.may_fail}
                      : Truth{truth.may_hold || part.may_hold, truth.may_fail && part.may_fail};
  }
  return truth;
}

void IntervalRelaxation::evaluate() {
  evaluate_expressions(swept_);
  for (const ground::ConditionId id : truths_.ids()) {
    poller_.tick();
    truths_[id] = truth_of(task_.formulas[id]);
  }
}

bool IntervalRelaxation::apply_facts(const ground::Effect& effect) {
  bool changed = false;
  for (const ground::FactId fact : effect.adds) changed |= !std::exchange(facts_[fact].may_hold, true);
  for (const ground::FactId fact : effect.removes) changed |= !std::exchange(facts_[fact].may_fail, true);
  return changed;
}

bool IntervalRelaxation::apply_update(const Update& update, double repeats) {
  const auto& [target, kind, value] = update.effect;
  const Interval before = swept_[target];
  Interval from = before.intersection(update.allowed);
  Interval result = values_[value];
  if (pddl::is_additive(kind)) {
    const Interval step = kind == pddl::Update::increase ? result : Interval{-result.high, -result.low};
    if (repeats > 1)
      from = (from + Interval{step.low < 0 ? step.low * (repeats - 1) : 0,
                              step.high > 0 ? step.high * (repeats - 1) : 0})
                 .intersection(update.allowed);
    result = from + step;
  } else if (kind != pddl::Update::assign) {
    result = apply(kind == pddl::Update::scale_up ? Operation::multiply : Operation::divide, from, result);
  }
  if (result.empty()) return false;
  // What might creep outwards for ever goes straight to infinity.
  const bool scales = kind != pddl::Update::assign && !pddl::is_additive(kind);
  if (repeats == kInfinity && !before.empty() && (scales || !task_.formulas.constant_value(value))) {
    result = {result.low < before.low ? -kInfinity : result.low,
              result.high > before.high ? kInfinity : result.high};
  }
  fluents_[target] = fluents_[target].hull(result);
  swept_[target] = before.hull(result);
  return swept_[target] != before;
}

std::pair<bool, bool> IntervalRelaxation::apply_operators(double repeats) {
  bool new_fact = false;
  bool new_value = false;
  for (const Effect& effect : effects_) {
    if (!truths_[effect.precondition].may_hold || !truths_[effect.source->condition].may_hold) continue;
    new_fact |= apply_facts(*effect.source);
    for (const Update& update : effect.updates) new_value |= apply_update(update, repeats);
  }
  for (const ground::Axiom& axiom : task_.axioms) {
    if (truths_[axiom.body].may_hold) new_fact |= !std::exchange(facts_[axiom.head].may_hold, true);
  }
  return {new_fact, new_value};
}

void IntervalRelaxation::sum_rates() {
  std::ranges::fill(rates_, Interval{0, 0});
  for (const ground::Process& process : task_.processes) {
    const Truth active = truths_[process.condition];
    for (const auto& [target, value] : process.rates) {
      if (!active.may_hold || values_[value].empty()) continue;
      rates_[target] = rates_[target] + (active.may_fail ? values_[value].hull({0, 0}) : values_[value]);
    }
  }
}

bool IntervalRelaxation::widen() {
  const auto [new_fact, new_value] = apply_operators(kInfinity);
  bool changed = new_fact || new_value;
  for (const ground::Process& process : task_.processes) {
    if (!truths_[process.condition].may_hold) continue;
    for (const auto& [target, value] : process.rates)
      changed |= apply_update({{target, pddl::Update::increase, value}, Interval::everything()}, kInfinity);
  }
  return changed;
}

bool IntervalRelaxation::can_reach_goal(dynamics::StateView state) {
  load(state);
  for (evaluate(); !truths_[task_.goal].may_hold; evaluate()) {
    if (!widen()) return false;
  }
  return true;
}

std::vector<FluentId> IntervalRelaxation::never_defined(dynamics::StateView state) {
  load(state);
  for (evaluate(); widen();) evaluate();
  std::vector<FluentId> fluents;
  for (const FluentId fluent : swept_.ids()) {
    if (swept_[fluent].empty()) fluents.push_back(fluent);
  }
  return fluents;
}

// The midpoint rule on both ends of each interval.
bool IntervalRelaxation::flow(double span) {
  if (task_.processes.empty()) return false;
  sum_rates();
  for (const FluentId fluent : fluents_.ids())
    midway_[fluent] = fluents_[fluent] + rates_[fluent] * (span / 2);
  evaluate_expressions(midway_);
  sum_rates();
  bool moves = false;
  for (const FluentId fluent : fluents_.ids()) {
    const Interval before = fluents_[fluent];
    fluents_[fluent] = before + rates_[fluent] * span;
    swept_[fluent] = before.hull(fluents_[fluent]);
    moves |= fluents_[fluent] != before;
  }
  return moves;
}

bool IntervalRelaxation::invariants_survive() {
  return truths_[task_.constraint].may_hold &&
         std::ranges::all_of(task_.activities, [&](const ground::Activity& activity) {
           return facts_[activity.running].may_fail || truths_[activity.invariant].may_hold;
         });
}

double IntervalRelaxation::steps_to_goal(dynamics::StateView state) {
  load(state);
  // With time, a round of actions takes none; it counts a little so that progress shows.
  const double round_cost = task_.has_time ? 0.01 : 1;
  double steps = 0;
  for (int layer = 0; layer < kMaxLayers; ++layer) {
    const double length = std::max(1.0, std::floor(steps * kLayerGrowth));
    bool changed = false;
    for (bool new_fact = true; new_fact;) {
      evaluate();
      if (truths_[task_.goal].may_hold) return steps;
      const std::pair<bool, bool> gained = apply_operators(length);
      new_fact = gained.first;
      changed |= gained.first || gained.second;
      steps += new_fact ? round_cost : 0;
    }
    if (!invariants_survive() || (!flow(length * delta_) && !changed)) break;
    steps += length;
  }
  return kHopeless;
}

EvaluatorSpec interval() {
  return {.name = "interval",
          .make = make<IntervalEvaluator<true>>,
          .eager_work = kMostEagerIntervalWork,
          .counts_steps = true};
}

EvaluatorSpec interval_steps() {
  return {.name = "interval-steps",
          .make = make<IntervalEvaluator<false>>,
          .eager_work = kMostEagerIntervalWork,
          .counts_steps = true};
}

}  // namespace skua::heuristics
