#include "planner/timeline/outline.h"

#include <set>
#include <unordered_map>

#include "planner/lower/formulas.h"
#include "planner/timeline/clocks.h"

namespace skua::timeline {
namespace {

using ground::Comparison;
using ground::Condition;
using ground::Expression;
using ground::kFalse;
using ground::kTrue;
using ground::Operation;
using ground::Update;
using ground::variable_of;

class Outliner {
 public:
  Outliner(const pddl::Task& lifted, Task& task, Outline& outline, const Budget& budget)
      : lifted_(lifted),
        whole_(ground::ground_whole(lifted, budget)),
        source_(whole_.task),
        formulas_(source_.formulas),
        task_(task),
        outline_(outline),
        poller_(budget) {}

  void run() {
    task_.has_every_plan = source_.losses.empty();
    number_variables();
    take_fatal_events();
    note_writes_and_reads();
    weigh_metric();
    add_checks(source_.constraint, outline_.constraints);
    for (const ConditionId condition : fatal_conditions_)
      add_checks(complement(condition), outline_.constraints);
    for (const ConditionId constraint : outline_.constraints) {
      formulas_.for_each_leaf(constraint, [&](ConditionId /*id*/, const Condition& leaf) {
        if (leaf.kind == Condition::Kind::comparison) limits_.emplace(leaf.term, leaf);
      });
    }
    for (const ground::Operator& action : source_.actions) add_action(action);
    for (const ground::SnapPair& pair : whole_.pairs.all) add_action(pair);
    for (const ground::Operator& event : source_.events) {
      if (const ConditionId condition = folded(event.precondition); condition != kFalse)
        outline_.events.push_back({{condition}, changes_of(event)});
    }
    for (const ground::Process& process : source_.processes) add_flow(process, outline_.processes);
    for (const ground::TimedOperator& timed : source_.timed)
      outline_.timed.push_back({timed.time, {{}, changes_of(timed)}});
    add_checks(source_.goal, outline_.goal.checks);
    task_.formulas = std::move(formulas_);
  }

 private:
  template <class Visit>
  void for_each_operator(const Visit& visit) {
    ground::Task::for_each_operator(source_, visit);
    for (const ground::SnapPair& pair : whole_.pairs.all) {
      visit(pair.start);
      visit(pair.end);
    }
  }

  void number_variables() {
    const ground::FluentId cost = source_.fluents.add({{"the cost", {}}, 0});
    task_.cost = variable_of(cost);
    task_.saves = formulas_.compare(Comparison::less, formulas_.fluent(cost), formulas_.constant(0));
    task_.duration = variable_of(whole_.pairs.duration);
    for (const ground::FluentId control : whole_.pairs.controls)
      task_.controls.push_back(variable_of(control));
    const std::size_t count = 2 * std::max(source_.facts.size(), source_.fluents.size());
    task_.initial.resize(count);
    task_.names.resize(count);
    for (const ground::FactId id : source_.facts.ids()) {
      task_.initial[variable_of(id)] = source_.facts[id].initially ? 1 : 0;
      task_.names[variable_of(id)] = source_.facts[id];
    }
    for (const ground::FluentId id : source_.fluents.ids()) {
      task_.initial[variable_of(id)] = source_.fluents[id].initially;
      task_.names[variable_of(id)] = source_.fluents[id];
    }
  }

  /// An event is fatal if it undoes a literal of the goal that nothing can restore.
  void take_fatal_events() {
    std::set<Literal> fatal;
    for (const ConditionId id : formulas_.conjuncts(source_.goal)) {
      if (const Condition& part = formulas_[id]; part.kind == Condition::Kind::literal)
        fatal.insert(literal_of(variable_of(part.fact), !part.positive));
    }
    const auto for_each_literal = [](const ground::Effect& effect, const auto& visit) {
      for (const ground::FactId fact : effect.adds) visit(literal_of(variable_of(fact), true));
      for (const ground::FactId fact : effect.removes) visit(literal_of(variable_of(fact), false));
    };
    for_each_operator([&](const ground::Operator& op) {
      for (const ground::Effect& effect : op.effects)
        for_each_literal(effect, [&](Literal literal) { fatal.erase(negation_of(literal)); });
    });
    for (ground::Operator& event : source_.events) {
      bool is_fatal = false;
      for (const ground::Effect& effect : event.effects)
        for_each_literal(
            effect, [&](Literal each) { is_fatal |= effect.condition == kTrue && fatal.contains(each); });
      if (!is_fatal) continue;
      fatal_conditions_.push_back(std::exchange(event.precondition, kFalse));
      event.effects.clear();
    }
  }

  void note_writes_and_reads() {
    is_written_.resize(task_.initial.size());
    is_state_.resize(task_.initial.size());
    is_assigned_.resize(task_.initial.size());
    is_written_[task_.duration] = true;
    for (const Variable control : task_.controls) is_written_[control] = true;
    std::vector<Variable> reads;
    const auto note_reads = [&](auto formula) {
      add_variables(formulas_, formula, reads);
      for (const Variable variable : reads) is_state_[variable] = true;
      reads.clear();
    };
    const auto note_flow = [&](const ground::Process& process) {
      note_reads(process.condition);
      for (const ground::Rate& rate : process.rates) {
        is_written_[variable_of(rate.target)] = true;
        note_reads(rate.value);
      }
    };
    for_each_operator([&](const ground::Operator& op) {
      poller_.tick();
      note_reads(op.precondition);
      for (const Variable variable : op.footprint.reads) is_state_[variable] = true;
      for (const ground::Effect& effect : op.effects) {
        note_reads(effect.condition);
        ground::for_each_write(effect, [&](Variable variable) { is_written_[variable] = true; });
        for (const auto& [target, update, value] : effect.updates) {
          note_reads(value);
          if (!pddl::is_additive(update))
            is_state_[variable_of(target)] = is_assigned_[variable_of(target)] = true;
        }
      }
    });
    std::ranges::for_each(source_.processes, note_flow);
    for (const ground::SnapPair& pair : whole_.pairs.all) {
      note_reads(pair.invariant);
      std::ranges::for_each(pair.flows, note_flow);
    }
    note_reads(source_.goal);
    note_reads(source_.constraint);
    std::ranges::for_each(fatal_conditions_, note_reads);
  }

  bool is_linear(ExpressionId id) const {
    const Expression& part = formulas_[id];
    if (part.kind != Expression::Kind::operation) return true;
    const bool is_scaled = formulas_.constant_value(part.right) ||
                           (part.operation == Operation::multiply && formulas_.constant_value(part.left));
    const bool is_product = part.operation == Operation::multiply || part.operation == Operation::divide;
    return (is_product ? is_scaled
                       : part.operation <= Operation::subtract || part.operation == Operation::negate) &&
           is_linear(part.left) && is_linear(part.right);
  }

  void weigh_metric() {
    const ExpressionId metric = source_.cost.value_or(formulas_.fluent(*source_.clock));
    std::vector<double> values = task_.initial;
    std::ranges::replace_if(
        values, [](double value) { return std::isnan(value); }, 0);
    const double first = value_of(formulas_, metric, values);
    task_.cost_at_first = std::isfinite(first) ? first : 0;
    task_.has_linear_cost = std::isfinite(value_of(formulas_, metric, task_.initial)) && is_linear(metric);
    for (const ground::FluentId fluent : formulas_.fluents_in(metric)) {
      const Variable variable = variable_of(fluent);
      const double initial = std::exchange(values[variable], values[variable] + 1);
      const double weight = value_of(formulas_, metric, values) - first;
      values[variable] = initial;
      if (!std::isfinite(weight) || weight == 0) continue;
      if (fluent == source_.clock && task_.has_time) {
        task_.cost_per_time = weight;
      } else if (!is_assigned_[variable]) {
        weights_[variable] = weight;
      } else {
        task_.cost_at_first -= weight * initial;
        outline_.goal.changes.push_back(
            {kTrue, task_.cost, Update::increase, times(weight, folded(formulas_.fluent(fluent)))});
      }
    }
  }

  ExpressionId times(double weight, ExpressionId value) {
    return formulas_.apply(Operation::multiply, formulas_.constant(weight), value);
  }

  ExpressionId folded(ExpressionId id) {
    const Expression expression = formulas_[id];
    if (expression.kind == Expression::Kind::operation) {
      const ExpressionId left = folded(expression.left);
      return formulas_.apply(expression.operation, left,
                             expression.right == expression.left ? left : folded(expression.right));
    }
    const Variable variable = variable_of(expression.fluent);
    const bool stays = expression.kind == Expression::Kind::constant || is_written_[variable];
    return stays ? id : formulas_.constant(task_.initial[variable]);
  }

  ConditionId compare(const Condition& like, Comparison comparison, ExpressionId term) {
    return formulas_.compare(comparison, term, formulas_.constant(like.bound), {like.tolerance});
  }

  /// Rebuilds a condition from what `map` makes of its leaves.
  template <class Map>
  ConditionId rebuilt(ConditionId id, bool swaps_junctions, const Map& map) {
    const Condition condition = formulas_[id];
    if (condition.kind > Condition::Kind::any) return map(id, condition);
    std::vector<ConditionId> parts;
    for (const ConditionId child : condition.children) parts.push_back(rebuilt(child, swaps_junctions, map));
    return (condition.kind == Condition::Kind::all) != swaps_junctions ? formulas_.all(parts)
                                                                       : formulas_.any(parts);
  }

  ConditionId folded(ConditionId whole) {
    return rebuilt(whole, false, [&](ConditionId id, const Condition& leaf) {
      if (leaf.kind == Condition::Kind::comparison) return compare(leaf, leaf.comparison, folded(leaf.term));
      if (leaf.kind == Condition::Kind::defined) return formulas_.defined(folded(leaf.term), leaf.positive);
      if (is_written_[variable_of(leaf.fact)]) return id;
      return source_.facts[leaf.fact].initially == leaf.positive ? kTrue : kFalse;
    });
  }

  ConditionId complement(ConditionId whole) {
    return rebuilt(whole, true, [&](ConditionId /*id*/, const Condition& leaf) {
      if (leaf.kind == Condition::Kind::literal) return formulas_.literal(leaf.fact, !leaf.positive);
      if (leaf.kind == Condition::Kind::defined) return formulas_.defined(leaf.term, !leaf.positive);
      if (const auto opposite = pddl::opposite(leaf.comparison)) return compare(leaf, *opposite, leaf.term);
      return formulas_.any(
          {compare(leaf, Comparison::less, leaf.term), compare(leaf, Comparison::greater, leaf.term)});
    });
  }

  /// An equation becomes two inequalities, which a linear program can follow.
  void add_checks(ConditionId whole, std::vector<ConditionId>& checks) {
    for (const ConditionId id : formulas_.conjuncts(folded(whole))) {
      const Condition part = formulas_[id];
      if (part.kind == Condition::Kind::comparison && part.comparison == Comparison::equal) {
        checks.push_back(compare(part, Comparison::greater_equal, part.term));
        checks.push_back(compare(part, Comparison::less_equal, part.term));
      } else if (id != kTrue) {
        checks.push_back(id);
      }
    }
  }

  /// Whether it fails only beyond a limit that a constraint sets.
  bool is_within_limit(ConditionId id) const {
    const Condition& guard = formulas_[id];
    if (guard.kind != Condition::Kind::comparison) return false;
    const auto [first, last] = limits_.equal_range(guard.term);
    return std::any_of(first, last, [&](const auto& each) {
      const Condition& limit = each.second;
      if (guard.comparison > Comparison::equal)
        return limit.comparison > Comparison::equal && limit.bound >= guard.bound;
      return guard.comparison < Comparison::equal && limit.comparison < Comparison::equal &&
             limit.bound <= guard.bound;
    });
  }

  /// Keeps a change or a rate if something reads its fluent, and adds its share of the metric.
  template <class Effect>
  void keep(Effect effect, std::vector<Effect>& effects) {
    if (is_state_[effect.target]) effects.push_back(effect);
    const auto weight = weights_.find(std::exchange(effect.target, task_.cost));
    if (weight == weights_.end()) return;
    effect.value = times(weight->second, effect.value);
    effects.push_back(effect);
  }

  std::vector<Change> changes_of(const ground::Operator& op) {
    std::vector<Change> changes;
    for (const ground::Effect& effect : op.effects) {
      const ConditionId condition = folded(effect.condition);
      if (condition == kFalse) continue;
      // An add beats a delete, and so comes later.
      for (const ground::FactId fact : effect.removes)
        changes.insert(changes.begin(),
                       {condition, variable_of(fact), Update::assign, formulas_.constant(0)});
      for (const ground::FactId fact : effect.adds)
        changes.push_back({condition, variable_of(fact), Update::assign, formulas_.constant(1)});
      for (const auto& [target, update, value] : effect.updates) {
        Change change{condition, variable_of(target), update, folded(value)};
        if (update == Update::decrease)
          change = {condition, change.target, Update::increase, times(-1, change.value)};
        keep(change, changes);
      }
    }
    return changes;
  }

  void add_flow(const ground::Process& process, std::vector<Flow>& flows) {
    // A tank that must not run dry drains on below zero, so that the shortfall shows how much it lacks.
    std::vector<ConditionId> parts = formulas_.conjuncts(folded(process.condition));
    if (!lower::is_added(process.name) &&
        std::erase_if(parts, [&](ConditionId part) { return is_within_limit(part); }) > 0) {
      for (const ground::Rate& rate : process.rates) outline_.overrunning.insert(variable_of(rate.target));
    }
    Flow flow{{formulas_.all(parts)}, {}};
    for (const auto& [target, value] : process.rates)
      keep(Rate{variable_of(target), folded(value)}, flow.rates);
    if (flow.guard.condition != kFalse && !flow.rates.empty()) flows.push_back(std::move(flow));
  }

  void add_snap(const ground::Operator& op, std::size_t end, Outline::Operator& action) {
    poller_.tick();
    add_checks(op.precondition, action.at[end].checks);
    action.at[end].changes = changes_of(op);
    action.reads[end] = op.footprint.reads;
    std::erase_if(action.reads[end], [&](Variable variable) { return !is_written_[variable]; });
  }

  void add_action(const ground::Operator& op) {
    Outline::Operator& action = outline_.actions.emplace_back(Outline::Operator{op});
    action.controls = lifted_.domain.actions[op.schema].controls.size();
    add_snap(op, kStart, action);
  }

  /// Each operand of a least or greatest bound is a check of its own.
  void add_bound(ExpressionId bound, Comparison comparison, std::vector<ConditionId>& checks) {
    const Expression expression = formulas_[bound];
    if (expression.kind == Expression::Kind::operation &&
        expression.operation == (comparison == Comparison::less_equal ? Operation::min : Operation::max)) {
      add_bound(expression.left, comparison, checks);
      return add_bound(expression.right, comparison, checks);
    }
    checks.push_back(formulas_.compare(comparison, formulas_.fluent(whole_.pairs.duration), bound));
  }

  void add_action(const ground::SnapPair& pair) {
    Outline::Operator& action =
        outline_.actions.emplace_back(Outline::Operator{pair.start, Action::Kind::durative});
    action.controls = lifted_.domain.durative_actions[pair.start.schema].controls.size();
    add_snap(pair.start, kStart, action);
    add_snap(pair.end, kEnd, action);
    add_checks(pair.invariant, action.invariants);
    for (const ground::Process& flow : pair.flows) add_flow(flow, action.flows);
    for (const std::size_t end : {kStart, kEnd}) {
      const auto& [shortest, longest] = end == kStart ? pair.at_start : pair.at_end;
      if (shortest) add_bound(folded(*shortest), Comparison::greater_equal, action.at[end].checks);
      if (longest) add_bound(folded(*longest), Comparison::less_equal, action.at[end].checks);
    }
    const auto if_varying = [&](std::optional<ExpressionId> bound) {
      return bound && !formulas_.constant_value(folded(*bound)) ? std::optional(folded(*bound))
                                                                : std::nullopt;
    };
    action.bounds = {if_varying(pair.at_start.shortest), if_varying(pair.at_start.longest)};
  }

  const pddl::Task& lifted_;
  ground::WholeTask whole_;
  ground::Task& source_;
  ground::Formulas& formulas_;
  Task& task_;
  Outline& outline_;
  BudgetPoller poller_;
  std::vector<ConditionId> fatal_conditions_;
  std::vector<bool> is_written_;
  std::vector<bool> is_assigned_;
  std::vector<bool> is_state_;  ///< It is read or assigned, and so is more than a sum for the metric.
  std::unordered_map<Variable, double> weights_;
  std::unordered_multimap<ExpressionId, Condition> limits_;  ///< The comparisons of the constraints, by term.
};

}  // namespace

Outline::Outline(const pddl::Task& lifted, Task& task, const Budget& budget) {
  Outliner(lifted, task, *this, budget).run();
  turn_clock_readings_into_windows(*this, task);
}

}  // namespace skua::timeline
