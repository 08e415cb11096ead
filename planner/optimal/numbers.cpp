#include "planner/optimal/numbers.h"

#include <algorithm>
#include <map>

#include "planner/heuristics/linear.h"
#include "support/ranges.h"

namespace skua::optimal {
namespace {

/// For numbers and for intervals.
template <class Constant, class Fluent>
auto evaluate(const ground::Formulas& formulas, ExpressionId id, const Constant& constant,
              const Fluent& fluent) -> decltype(constant(0.0)) {
  const ground::Expression& expression = formulas[id];
  if (expression.kind == ground::Expression::Kind::constant) return constant(expression.value);
  if (expression.kind == ground::Expression::Kind::fluent) return fluent(expression.fluent);
  const auto left = evaluate(formulas, expression.left, constant, fluent);
  return pddl::apply(
      expression.operation, left,
      expression.right == expression.left ? left : evaluate(formulas, expression.right, constant, fluent));
}

double as_is(double value) {
  return value;
}

bool is_whole_number(double value) {
  return value == std::floor(value);
}

Interval scaled(Interval values, double factor) {
  if (factor == 0) return Interval::of(0);
  return factor > 0 ? values * factor : -values * -factor;
}

/// Conditions that contradict each other are never met, so any answer is right.
Interval narrowed(Interval values, Interval allowed) {
  const Interval common = values.intersection(allowed);
  return common.empty() ? values : common;
}

}  // namespace

Weights combined(const Weights& one, double factor, const Weights& other) {
  std::map<FluentId, double> sum(one.begin(), one.end());
  for (const auto& [fluent, weight] : other) sum[fluent] += factor * weight;
  std::erase_if(sum, [](const auto& entry) { return entry.second == 0; });
  return {sum.begin(), sum.end()};
}

std::optional<Linear> linear_form(const ground::Formulas& formulas, ExpressionId expression) {
  const std::optional<heuristics::Weights> weights = heuristics::linear_weights(formulas, expression);
  if (!weights) return std::nullopt;
  const double constant = evaluate(formulas, expression, as_is, [](FluentId /*fluent*/) { return 0.0; });
  if (!std::isfinite(constant)) return std::nullopt;
  return Linear{{weights->begin(), weights->end()}, constant};
}

double Threshold::term_in(StateView state, const ground::Formulas& formulas) const {
  if (nonlinear) {
    const double value = evaluate(formulas, *nonlinear, as_is, [&](FluentId id) { return state.value(id); });
    return is_negated ? -value : value;
  }
  double sum = 0;
  for (const auto& [fluent, weight] : weights) sum += weight * state.value(fluent);
  return sum;
}

Gain gain_of(const std::vector<Change>& changes, const Threshold& threshold) {
  Gain gain;
  std::optional<ConditionId> shared;
  for (const Change& change : changes) {
    const auto entry =
        std::ranges::lower_bound(threshold.weights, change.fluent, {}, &Weights::value_type::first);
    if (entry == threshold.weights.end() || entry->first != change.fluent) continue;
    if (threshold.nonlinear) return {HUGE_VAL};
    gain.amount += scaled(change.amount, entry->second).high;
    if (threshold.weights.size() == 1) gain.ceiling = scaled(change.result, entry->second).high;
    shared = shared.value_or(change.condition) == change.condition ? change.condition : ground::kTrue;
  }
  gain.condition = shared.value_or(ground::kTrue);
  return gain;
}

Numbers::Numbers(const ground::Task& task, const Budget& budget)
    : task_(task), ranges_(task.fluents.size(), Interval::everything()) {
  constexpr int kMostRounds = 4;
  BudgetPoller poller(budget);
  find_whole_fluents(poller);
  // Each round starts from ranges that hold, so any may be the last.
  int rounds = 0;
  while (rounds < kMostRounds && narrow_ranges(poller)) ++rounds;
}

bool Numbers::has_whole_values(const Weights& weights) const {
  return std::ranges::all_of(
      weights, [&](const auto& entry) { return is_whole_[entry.first] && is_whole_number(entry.second); });
}

void Numbers::find_whole_fluents(BudgetPoller& poller) {
  for (const ground::Fluent& fluent : task_.fluents)
    is_whole_.add(std::isnan(fluent.initially) || is_whole_number(fluent.initially));
  const auto spoils = [&](const ground::NumericEffect& update) {
    poller.tick();
    if (!is_whole_[update.target]) return false;
    const std::optional<Linear> value = linear_form(task_.formulas, update.value);
    is_whole_[update.target] = value && update.update != pddl::Update::scale_down &&
                               is_whole_number(value->constant) && has_whole_values(value->weights);
    return !is_whole_[update.target];
  };
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const ground::Operator& action : task_.actions) {
      for (const ground::Effect& effect : action.effects)
        has_changed |= std::ranges::count_if(effect.updates, spoils) > 0;
    }
  }
}

// A fluent is at its highest either at the start or after a step that raises it.
bool Numbers::narrow_ranges(BudgetPoller& poller) {
  IdVector<FluentId, Interval> next;
  for (const ground::Fluent& fluent : task_.fluents) next.add(Interval::of(fluent.initially));
  for (const ground::Operator& action : task_.actions) {
    poller.tick();
    for (const Change& change : changes_of(action, thresholds_in(action.precondition))) {
      Interval& range = next[change.fluent];
      if (change.amount.low < 0) range.low = std::min(range.low, change.result.low);
      if (change.amount.high > 0) range.high = std::max(range.high, change.result.high);
    }
  }
  for (const FluentId fluent : next.ids()) next[fluent] = narrowed(ranges_[fluent], next[fluent]);
  return std::exchange(ranges_, next) != next;
}

std::vector<Threshold> Numbers::thresholds_of(const ground::Condition& comparison) const {
  using pddl::Comparison;
  constexpr double kRounding = 1e-13;
  const std::optional<Linear> term = linear_form(task_.formulas, comparison.term);
  const double bound = comparison.bound - (term ? term->constant : 0);
  const bool is_strict = pddl::closure(comparison.comparison) != comparison.comparison;
  // The dynamics add the term up in another order, so half of the tolerance is left for that.
  const double margin = (is_strict ? 0.5 : -1.5) * comparison.tolerance - kRounding * std::abs(bound);
  std::vector<Threshold> thresholds;
  for (const double sign : {1.0, -1.0}) {
    if (sign > 0 ? comparison.comparison < Comparison::equal : comparison.comparison > Comparison::equal)
      continue;
    Threshold& threshold = thresholds.emplace_back();
    threshold.least = sign * bound + margin;
    if (term) {
      threshold.weights = combined({}, sign, term->weights);
      if (has_whole_values(threshold.weights)) threshold.least = std::ceil(threshold.least);
      continue;
    }
    threshold.nonlinear = comparison.term;
    threshold.is_negated = sign < 0;
    for (const FluentId fluent : task_.formulas.fluents_in(comparison.term))
      threshold.weights.emplace_back(fluent, 0);
    std::ranges::sort(threshold.weights);
  }
  return thresholds;
}

std::vector<Threshold> Numbers::thresholds_in(ConditionId condition) const {
  std::vector<Threshold> thresholds;
  for (const ConditionId part : task_.formulas.conjuncts(condition)) {
    if (task_.formulas[part].kind == ground::Condition::Kind::comparison)
      append(thresholds, thresholds_of(task_.formulas[part]));
  }
  return thresholds;
}

Interval Numbers::range_of(FluentId fluent, const std::vector<Threshold>& known) const {
  Interval range = ranges_[fluent];
  for (const Threshold& each : known) {
    if (each.nonlinear || each.weights.size() != 1 || each.weights.front().first != fluent) continue;
    range = narrowed(range, scaled({each.least, HUGE_VAL}, 1 / each.weights.front().second));
  }
  return range;
}

Interval Numbers::range_of(const Linear& sum, const std::vector<Threshold>& known) const {
  Interval range = Interval::of(0);
  for (const auto& [fluent, weight] : sum.weights) range = range + scaled(range_of(fluent, known), weight);
  for (const Threshold& each : known) {
    if (each.nonlinear || each.weights.size() < 2 || each.weights.size() != sum.weights.size()) continue;
    if (each.weights == sum.weights) range = narrowed(range, {each.least, HUGE_VAL});
    if (combined(each.weights, 1, sum.weights).empty()) range = narrowed(range, {-HUGE_VAL, -each.least});
  }
  return range + Interval::of(sum.constant);
}

Change Numbers::change_by(const ground::NumericEffect& update, const std::vector<Threshold>& known) const {
  const Weights own{{update.target, 1}};
  const bool adds = pddl::is_additive(update.update);
  const double sign = update.update == pddl::Update::decrease ? -1 : 1;
  Change change{update.target, Interval::everything(), Interval::everything(), ground::kTrue};
  if (!adds && update.update != pddl::Update::assign) return change;
  if (const std::optional<Linear> value = linear_form(task_.formulas, update.value)) {
    const Weights result = combined(adds ? own : Weights{}, sign, value->weights);
    const Weights amount = adds ? combined({}, sign, value->weights) : combined(result, -1, own);
    change.result = range_of({result, sign * value->constant}, known);
    change.amount = range_of({amount, sign * value->constant}, known);
  } else if (const Interval values = evaluate(task_.formulas, update.value, Interval::of,
                                              [&](FluentId fluent) { return range_of(fluent, known); });
             !values.empty()) {
    const Interval before = range_of(update.target, known);
    change.amount = adds ? scaled(values, sign) : values - before;
    change.result = adds ? before + change.amount : values;
  }
  // Giving a fluent its first value can make any comparison true.
  if (!adds && std::isnan(task_.fluents[update.target].initially)) change.amount = Interval::everything();
  return change;
}

std::vector<Change> Numbers::changes_of(const ground::Operator& action,
                                        const std::vector<Threshold>& known) const {
  std::map<FluentId, std::pair<Change, bool>> by_fluent;  // With whether every update so far only adds.
  for (const ground::Effect& effect : action.effects) {
    for (const ground::NumericEffect& update : effect.updates) {
      Change change = change_by(update, known);
      change.condition = effect.condition;
      if (effect.condition != ground::kTrue) change.amount = change.amount.hull(Interval::of(0));
      const auto [entry, is_new] = by_fluent.try_emplace(update.target, change, true);
      auto& [total, only_adds] = entry->second;
      only_adds &= pddl::is_additive(update.update);
      if (is_new) continue;
      total.amount = only_adds ? total.amount + change.amount : Interval::everything();
      total.result = range_of(update.target, known) + total.amount;
      total.condition = ground::kTrue;
    }
  }
  std::vector<Change> changes;
  changes.reserve(by_fluent.size());
  for (const auto& [fluent, entry] : by_fluent) changes.push_back(entry.first);
  return changes;
}

}  // namespace skua::optimal
