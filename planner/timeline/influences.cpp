#include "planner/timeline/influences.h"

#include <set>

namespace skua::timeline {
namespace {

/// Stands for a bound that a parameter does not have.
constexpr double kLargeAmount = 1e4;
constexpr int kMostRemote = 3;

int sign_of(double value) {
  return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0);
}

int slope_of(const ground::Formulas& formulas, ExpressionId expression, Variable fluent,
             std::vector<double>& values) {
  const double before = value_of(formulas, expression, values);
  const double was = std::exchange(values[fluent], values[fluent] + 1);
  const double after = value_of(formulas, expression, values);
  values[fluent] = was;
  return sign_of(after - before);
}

/// What an expression comes to in the initial state, at the extremes of the action's parameters. Not a number
/// if it may have either sign.
double amount_of(ExpressionId value, const Action& action, Task& task) {
  std::array<double, 2> ends{};
  for (const bool is_high : {false, true}) {
    const auto extreme = [&](const Range& range) {
      return std::clamp(is_high ? range.most : range.least, -kLargeAmount, kLargeAmount);
    };
    task.initial[task.duration] = extreme(action.duration);
    for (std::size_t i = 0; i < action.controls.size(); ++i)
      task.initial[task.controls[i]] = extreme(action.controls[i]);
    double& end = ends[is_high ? 1 : 0];
    end = value_of(task.formulas, value, task.initial);
    if (std::isfinite(end) && end != 0) continue;
    // What it is multiplied or divided by may be nothing only at first.
    std::vector<Variable> zeros;
    add_variables(task.formulas, value, zeros);
    std::erase_if(zeros, [&](Variable each) {
      return task.initial[each] != 0 || each == task.duration || std::ranges::count(task.controls, each) > 0;
    });
    for (const Variable each : zeros) task.initial[each] = 1;
    end = value_of(task.formulas, value, task.initial);
    for (const Variable each : zeros) task.initial[each] = 0;
  }
  const double most = std::abs(ends[0]) > std::abs(ends[1]) ? ends[0] : ends[1];
  return ends[0] * ends[1] >= 0 && most != 0 ? most : pddl::kUndefined;
}

}  // namespace

double guess_cost(const Outline::Operator& op, const Action& action, Task& task) {
  const auto guess = [](const Range& range) {
    return range.usual + (std::isfinite(range.most) ? (range.most - range.usual) / 4 : 1);
  };
  task.initial[task.duration] = guess(action.duration);
  for (std::size_t i = 0; i < action.controls.size(); ++i)
    task.initial[task.controls[i]] = guess(action.controls[i]);
  double cost = 0;
  for (const Snap& snap : op.at) {
    for (const Change& change : snap.changes)
      cost += change.target == task.cost && change.condition == ground::kTrue
                  ? value_of(task.formulas, change.value, task.initial)
                  : 0;
  }
  for (const Flow& flow : op.flows) {
    for (const Rate& rate : flow.rates)
      cost += rate.target == task.cost
                  ? guess(action.duration) * value_of(task.formulas, rate.value, task.initial)
                  : 0;
  }
  return std::isfinite(cost) ? cost : 0;
}

/// To give back what an action has borrowed adds nothing.
bool gives_back(const Change& last, const Change& first, const Action& action, Task& task) {
  std::array<std::vector<Variable>, 2> read;
  add_variables(task.formulas, first.value, read[kStart]);
  add_variables(task.formulas, last.value, read[kEnd]);
  return first.target == last.target && first.update == ground::Update::increase &&
         last.update == first.update && read[kStart] == read[kEnd] &&
         amount_of(first.value, action, task) == -amount_of(last.value, action, task);
}

void add_influences(const Outline::Operator& op, RuleId rule, Task& task) {
  const std::span<const ConditionId> triggers =
      op.kind == Action::Kind::world ? std::span(op.at[kStart].checks) : std::span<const ConditionId>();
  const auto add = [&](Variable target, ConditionId condition, ExpressionId value, bool is_additive) {
    if (is_fact(target) || (is_additive && task.formulas.constant_value(value) == 0.0)) return;
    Influence influence{rule, is_additive ? amount_of(value, task.action_of(rule), task) : pddl::kUndefined};
    std::vector<Variable> read;
    add_variables(task.formulas, value, read);
    const std::size_t in_value = read.size();
    add_variables(task.formulas, condition, read);
    for (const ConditionId check : triggers) add_variables(task.formulas, check, read);
    for (std::size_t i = 0; i < read.size(); ++i) {
      if (!is_fact(read[i]) && read[i] != target)
        influence.inputs.emplace_back(
            read[i], i < in_value ? slope_of(task.formulas, value, read[i], task.initial) : 0);
    }
    task.influences[target].push_back(std::move(influence));
  };
  for (const std::size_t end : {kStart, kEnd}) {
    for (const Change& change : op.at[end].changes) {
      const auto is_loan = [&](const Change& first) {
        return gives_back(change, first, task.action_of(rule), task);
      };
      if (end == kStart || std::ranges::none_of(op.at[kStart].changes, is_loan))
        add(change.target, change.condition, change.value, change.update == ground::Update::increase);
    }
  }
  for (const Flow& flow : op.flows) {
    for (const Rate& rate : flow.rates) add(rate.target, flow.guard.condition, rate.value, true);
  }
}

void Suppliers::add_leaves(ConditionId condition, int remoteness, std::vector<Wish>& wishes,
                           std::vector<Supplier>& found) {
  task_.formulas.for_each_leaf(condition, [&](ConditionId /*id*/, const ground::Condition& leaf) {
    if (leaf.kind == ground::Condition::Kind::literal) {
      const LiteralUse& use = task_.literals[literal_of(ground::variable_of(leaf.fact), leaf.positive)];
      for (const RuleId rule : use.achievers) found.push_back({rule, remoteness});
      if (remoteness >= kMostRemote) return;
      for (const ConditionId trigger : use.triggers) {
        for (const ConditionId part : task_.formulas.conjuncts(trigger)) {
          const ground::Condition& each = task_.formulas[part];
          if (each.kind != leaf.kind || each.fact != leaf.fact)
            add_leaves(part, remoteness + 1, wishes, found);
        }
      }
      return;
    }
    std::vector<Variable> fluents;
    add_variables(task_.formulas, leaf.term, fluents);
    const int wanted =
        sign_of(static_cast<int>(leaf.comparison) - static_cast<int>(ground::Comparison::equal));
    for (const Variable fluent : fluents)
      wishes.push_back({fluent, wanted * slope_of(task_.formulas, leaf.term, fluent, values_), remoteness});
  });
}

void Suppliers::grant(const Wish& wish, std::vector<Wish>& wishes, std::vector<Supplier>& found) const {
  for (const auto& [rule, amount, inputs] : task_.influences[wish.fluent]) {
    const int agreement = sign_of(amount) * wish.direction;
    if (agreement >= 0) found.push_back({rule, wish.remoteness + (std::isnan(amount) ? 1 : 0)});
    const bool is_world = task_.action_of(rule).kind == Action::Kind::world;
    // A process that does harm can be switched off.
    if (agreement <= 0 && is_world) {
      for (const Literal need : task_.rules[rule].needs) {
        for (const RuleId off : task_.literals[negation_of(need)].achievers)
          found.push_back({off, wish.remoteness + 1});
      }
    }
    if (wish.remoteness >= kMostRemote || (agreement < 0 && !is_world)) continue;
    for (const auto& [input, slope] : inputs)
      wishes.push_back({input, slope * wish.direction, wish.remoteness + 1});
  }
}

const std::vector<Supplier>& Suppliers::of(ConditionId condition) {
  const auto [entry, is_new] = known_.try_emplace(condition);
  std::vector<Supplier>& found = entry->second;
  if (!is_new) return found;
  std::vector<Wish> wishes;
  add_leaves(condition, 0, wishes, found);
  std::set<std::pair<Variable, int>> granted;
  for (std::size_t i = 0; i < wishes.size(); ++i) {
    const Wish wish = wishes[i];
    if (granted.emplace(wish.fluent, wish.direction).second) grant(wish, wishes, found);
  }
  std::ranges::stable_sort(found, {}, &Supplier::remoteness);
  std::set<RuleId> seen;
  std::erase_if(found, [&](const Supplier& each) {
    // Nothing can start a process that needs nothing.
    return !seen.insert(each.rule).second ||
           (task_.action_of(each.rule).kind == Action::Kind::world && task_.rules[each.rule].needs.empty());
  });
  return found;
}

}  // namespace skua::timeline
