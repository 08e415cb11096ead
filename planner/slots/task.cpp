#include "planner/slots/task.h"

#include <algorithm>
#include <set>

#include "planner/ground/snap_pair.h"
#include "planner/lower/penalties.h"
#include "planner/pddl/interval.h"
#include "planner/slots/limits.h"
#include "support/ranges.h"

namespace skua::slots {
namespace {

using ground::Condition;
using ground::FactId;
using ground::Formulas;
using pddl::Update;

constexpr std::size_t kMostGivenValues = 4'000'000;

/// It holds wherever the condition fails and has a value.
ConditionId negation_of(Formulas& formulas, ConditionId id) {
  const Condition condition = formulas[id];
  if (condition.kind == Condition::Kind::literal)
    return formulas.literal(condition.fact, !condition.positive);
  if (condition.kind == Condition::Kind::defined)
    return formulas.defined(condition.term, !condition.positive);
  if (condition.kind == Condition::Kind::comparison) {
    const auto compared = [&](pddl::Comparison comparison) {
      return formulas.compare(comparison, condition.term, formulas.constant(condition.bound),
                              {condition.tolerance});
    };
    const std::optional<pddl::Comparison> opposite = pddl::opposite(condition.comparison);
    return opposite ? compared(*opposite)
                    : formulas.any({compared(pddl::Comparison::less), compared(pddl::Comparison::greater)});
  }
  std::vector<ConditionId> parts;
  for (const ConditionId child : condition.children) parts.push_back(negation_of(formulas, child));
  return condition.kind == Condition::Kind::all ? formulas.any(parts) : formulas.all(parts);
}

class TaskReader {
 public:
  TaskReader(ground::WholeTask whole, double epsilon, const Budget& budget)
      : source_(std::move(whole.task)), pairs_(std::move(whole.pairs)), poller_(budget) {
    task_.formulas = std::move(source_.formulas);
    task_.epsilon = epsilon;
    task_.quantities.resize(2 * std::max(source_.facts.size(), source_.fluents.size()));
    for (const FactId id : source_.facts.ids())
      task_.quantities[ground::variable_of(id)].initial = source_.facts[id].initially ? 1 : 0;
    for (const ground::FluentId id : source_.fluents.ids())
      task_.quantities[ground::variable_of(id)].initial = source_.fluents[id].initially;
  }

  std::optional<Task> run() && {
    if (!source_.cost || !source_.clock || !source_.axioms.empty() ||
        task_.quantities.size() * (source_.timed.size() + 1) > kMostGivenValues)
      return std::nullopt;
    add_operators();
    add_events();
    add_epochs();
    if (!add_cost()) return std::nullopt;
    set_durations();
    count_facts();
    find_amounts();
    find_limits(task_);
    note_readers();
    const auto is_open = [&](const Epoch& epoch) {
      return !SymbolicReader(formulas(), epoch.givens).read(task_.goal).is_false;
    };
    const auto first_open = std::ranges::find_if(task_.epochs, is_open);
    if (first_open == task_.epochs.end()) return std::nullopt;
    task_.earliest_end = first_open->time;
    return std::move(task_);
  }

 private:
  Formulas& formulas() { return task_.formulas; }

  /// Deletes come first, since an add beats them.
  Snap snap_of(const ground::Operator& op) {
    poller_.tick();
    Snap snap{formulas().conjuncts(op.precondition), {}, op.footprint};
    for (const double truth : {0, 1}) {
      for (const ground::Effect& effect : op.effects) {
        for (const FactId fact : truth == 1 ? effect.adds : effect.removes)
          snap.changes.push_back(
              {ground::variable_of(fact), Update::assign, formulas().constant(truth), effect.condition});
      }
    }
    for (const ground::Effect& effect : op.effects) {
      for (const auto& [target, update, value] : effect.updates) {
        const bool falls = update == Update::decrease;
        snap.changes.push_back({ground::variable_of(target), falls ? Update::increase : update,
                                falls ? formulas().apply(pddl::Operation::negate, value, value) : value,
                                effect.condition});
      }
    }
    return snap;
  }

  Flow flow_of(const ground::Process& process) {
    return {formulas().conjuncts(process.condition), process.rates};
  }

  void add_operators() {
    task_.goal = formulas().conjuncts(source_.goal);
    task_.constraints = formulas().conjuncts(source_.constraint);
    for (const ground::Operator& op : source_.actions) {
      if (op.name != lower::kFinishName) {
        task_.actions.add({op, snap_of(op)});
        continue;
      }
      // The lowered task pays for its preferences in a last step, whose condition is the hard goal.
      task_.goal = formulas().conjuncts(op.precondition);
      payments_ = snap_of(op).changes;
    }
    first_durative_ = task_.actions.size();
    for (const ground::SnapPair& pair : pairs_.all) {
      Action action{pair.start, snap_of(pair.start), snap_of(pair.end), Range{0, HUGE_VAL}};
      action.invariants = formulas().conjuncts(pair.invariant);
      for (const ground::Process& flow : pair.flows) action.flows.push_back(flow_of(flow));
      task_.actions.add(std::move(action));
    }
    for (const ground::Process& process : source_.processes) task_.processes.push_back(flow_of(process));
    task_.epochs.emplace_back();
    for (const ground::TimedOperator& op : source_.timed) task_.epochs.push_back({op.time, {}, snap_of(op)});
  }

  ConditionId literal_after(const Change& change) {
    return formulas().literal(FactId{change.target / 2}, formulas().constant_value(change.value) == 1.0);
  }

  void add_events() {
    for (const ground::Operator& op : source_.events) task_.events.push_back(snap_of(op));
    std::set<ConditionId> lasting(task_.goal.begin(), task_.goal.end());
    Task::for_each_snap(task_, [&](const Snap& snap) {
      for (const Change& change : snap.changes) {
        if (is_fact(change.target)) lasting.erase(literal_after(change));
      }
    });
    const auto spoils = [&](const Change& change) {
      return is_fact(change.target) && change.condition == ground::kTrue &&
             lasting.contains(negation_of(formulas(), literal_after(change)));
    };
    std::erase_if(task_.events, [&](const Snap& event) {
      if (std::ranges::none_of(event.changes, spoils)) return false;
      append(task_.constraints, formulas().conjuncts(negation_of(formulas(), formulas().all(event.needs))));
      return true;
    });
  }

  void find_givens() {
    std::vector<Quantity>& quantities = task_.quantities;
    const auto note = [&](const Snap& snap) {
      for (const Change& change : snap.changes) quantities[change.target].is_given = false;
    };
    for (const Action& action : task_.actions) {
      note(action.start);
      note(action.end);
    }
    std::ranges::for_each(task_.events, note);
    Task::for_each_flow(task_, [&](const Flow& flow) {
      for (const ground::Rate& rate : flow.rates) {
        Quantity& quantity = quantities[ground::variable_of(rate.target)];
        quantity.is_given = quantity.is_whole = false;
        quantity.flows = true;
      }
    });
    for (const Epoch& epoch : task_.epochs) {
      for (const Change& change : epoch.snap.changes) {
        quantities[change.target].is_varying = true;
        quantities[change.target].is_given &= change.update == Update::assign &&
                                              change.condition == ground::kTrue &&
                                              formulas().constant_value(change.value).has_value();
      }
    }
    for (const Change& payment : payments_) quantities[payment.target].is_given &= is_fact(payment.target);
    for (const ground::FluentId unknown : {pairs_.duration, source_.clock.value_or(pairs_.duration)})
      quantities[ground::variable_of(unknown)] = {.initial = pddl::kUndefined, .is_given = false};
  }

  void add_epochs() {
    find_givens();
    std::vector<double> givens;
    for (Quantity& quantity : task_.quantities) {
      givens.push_back(quantity.is_given ? quantity.initial : pddl::kUndefined);
      task_.constants.push_back(quantity.is_varying ? pddl::kUndefined : givens.back());
      if (std::isnan(quantity.initial)) {
        quantity.may_overcount = quantity.may_undercount = true;
      } else if (quantity.is_given) {
        quantity.range = {quantity.initial, quantity.initial};
      }
    }
    for (Epoch& epoch : task_.epochs) {
      std::erase_if(epoch.snap.changes, [&](const Change& change) {
        Quantity& quantity = task_.quantities[change.target];
        if (!quantity.is_given) return false;
        const double value = givens[change.target] = formulas()[change.value].value;
        quantity.range = {std::min(quantity.range.least, value), std::max(quantity.range.most, value)};
        return true;
      });
      epoch.givens = givens;
    }
  }

  bool add_cost() {
    SymbolicReader reader(formulas(), task_.constants);
    const std::optional<Sum> cost = source_.cost ? reader.read(*source_.cost) : std::nullopt;
    if (!cost || !source_.clock) return false;
    const lp::Column clock = column_of(ground::variable_of(*source_.clock));
    task_.cost_per_time = cost->factor_of(clock);
    task_.cost = *cost - task_.cost_per_time * Sum(clock);
    for (const Change& payment : payments_) {
      const double price = cost->factor_of(column_of(payment.target));
      if (price != 0) task_.preferences.push_back({negation_of(formulas(), payment.condition), price});
    }
    return task_.cost_per_time >= 0 && !task_.cost.is_constant() &&
           std::ranges::none_of(task_.preferences, [](const Preference& each) { return each.price < 0; }) &&
           std::ranges::none_of(task_.cost.terms, [&](const lp::Term& term) {
             return task_.quantities[variable_of(term)].is_given;
           });
  }

  ExpressionId with_duration(ExpressionId id, double duration) {
    const ground::Expression part = formulas()[id];
    if (part.kind == ground::Expression::Kind::operation)
      return formulas().apply(part.operation, with_duration(part.left, duration),
                              with_duration(part.right, duration));
    return part.kind == ground::Expression::Kind::fluent && part.fluent == pairs_.duration
               ? formulas().constant(duration)
               : id;
  }

  void set_duration(Action& action, const ground::SnapPair& pair) {
    SymbolicReader reader(formulas(), task_.constants);
    const auto constant = [&](std::optional<ExpressionId> bound, double otherwise) {
      const std::optional<Sum> value = bound ? reader.read(*bound) : Sum(otherwise);
      action.has_known_duration &= value && value->is_constant();
      return value && value->is_constant() ? value->constant : otherwise;
    };
    const Range duration{
        std::max({0.0, constant(pair.at_start.shortest, 0), constant(pair.at_end.shortest, 0)}),
        std::min(constant(pair.at_start.longest, HUGE_VAL), constant(pair.at_end.longest, HUGE_VAL))};
    action.duration = duration;
    if (action.has_free_duration() || !pair.reads_duration) return;
    for (Snap* snap : {&action.start, &action.end}) {
      for (Change& change : snap->changes) {
        const ExpressionId value = with_duration(change.value, duration.least);
        task_.rounds_durations |= std::exchange(change.value, value) != value;
      }
    }
  }

  void set_durations() {
    for (std::size_t i = 0; i < pairs_.all.size(); ++i)
      set_duration(task_.actions[static_cast<ActionId>(first_durative_ + i)], pairs_.all[i]);
  }

  /// Leaves each snap one change of a fact at most, and none that its needs show to be idle.
  void drop_idle_writes(Snap& snap) {
    std::set<Variable> conditional;
    for (const Change& change : snap.changes) {
      if (change.condition != ground::kTrue) conditional.insert(change.target);
    }
    std::set<Variable> later;
    for (std::size_t i = snap.changes.size(); i-- > 0;) {
      const Change& change = snap.changes[i];
      if (!is_fact(change.target) || conditional.contains(change.target)) continue;
      if (!later.insert(change.target).second || std::ranges::count(snap.needs, literal_after(change)) > 0)
        snap.changes.erase(snap.changes.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }

  void count_facts() {
    Task::for_each_snap(task_, [&](Snap& snap) {
      drop_idle_writes(snap);
      for (const Change& change : snap.changes) {
        if (!is_fact(change.target)) continue;
        Quantity& fact = task_.quantities[change.target];
        const bool is_add = formulas().constant_value(change.value) == 1.0;
        if (std::ranges::count(snap.needs, negation_of(formulas(), literal_after(change))) == 0)
          (is_add ? fact.may_overcount : fact.may_undercount) = true;
        if (change.condition != ground::kTrue) fact.may_overcount = fact.may_undercount = true;
      }
    });
    for (const Snap& event : task_.events) {
      for (const Change& change : event.changes)
        task_.quantities[change.target].may_overcount = task_.quantities[change.target].may_undercount = true;
    }
  }

  void find_amounts() {
    SymbolicReader reader(formulas(), task_.constants);
    Task::for_each_snap(task_, [&](Snap& snap) {
      for (Change& change : snap.changes) {
        Quantity& quantity = task_.quantities[change.target];
        if (is_fact(change.target) && !quantity.is_opaque()) {
          change.update = Update::increase;
          change.value = formulas().constant(2 * formulas()[change.value].value - 1);
        }
        const std::optional<Sum> value = reader.read(change.value);
        if (change.update != Update::increase) {
          quantity.may_overcount = quantity.may_undercount = true;
        } else if (change.condition == ground::kTrue && value && value->is_constant()) {
          change.amount = value->constant;
        }
        quantity.is_whole &= change.amount && *change.amount == std::round(*change.amount) &&
                             quantity.initial == std::round(quantity.initial);
      }
    });
  }

  void note(std::span<const ConditionId> conditions, bool Quantity::*mark) {
    for (const ConditionId id : conditions) {
      for (const Variable variable : variables_in(formulas(), id)) task_.quantities[variable].*mark = true;
    }
  }

  void note_readers() {
    const auto note_read = [&](ExpressionId value) {
      for (const ground::FluentId fluent : formulas().fluents_in(value))
        task_.quantities[ground::variable_of(fluent)].is_read = true;
    };
    Task::for_each_snap(task_, [&](const Snap& snap) {
      note(snap.needs, &Quantity::is_read);
      for (const Change& change : snap.changes) {
        note({&change.condition, 1}, &Quantity::is_read);
        note_read(change.value);
      }
    });
    Task::for_each_flow(task_, [&](const Flow& flow) {
      note(flow.guard, &Quantity::is_read);
      for (const ground::Rate& rate : flow.rates) note_read(rate.value);
    });
    for (const Action& action : task_.actions) {
      note(action.invariants, &Quantity::is_read);
      for (const Change& change : action.start.changes)
        task_.quantities[change.target].rises_at_starts |= change.amount.value_or(1) > 0;
    }
    note(task_.constraints, &Quantity::is_read);
    note(task_.constraints, &Quantity::is_judged);
    note(task_.goal, &Quantity::is_judged);
    for (const Preference& preference : task_.preferences) note({&preference.kept, 1}, &Quantity::is_judged);
    for (const lp::Term& term : task_.cost.terms) task_.quantities[variable_of(term)].is_judged = true;
  }

  ground::Task source_;
  ground::SnapPairs pairs_;
  BudgetPoller poller_;
  std::vector<Change> payments_;
  std::size_t first_durative_ = 0;
  Task task_;
};

pddl::Interval interval_of(const Task& task, ExpressionId id) {
  const ground::Expression& part = task.formulas[id];
  if (part.kind == ground::Expression::Kind::constant) return pddl::Interval::of(part.value);
  if (part.kind == ground::Expression::Kind::operation)
    return apply(part.operation, interval_of(task, part.left), interval_of(task, part.right));
  const Quantity& quantity = task.quantities[ground::variable_of(part.fluent)];
  return {quantity.range.least - quantity.tolerance, quantity.range.most + quantity.tolerance};
}

}  // namespace

std::size_t Task::epoch_at(double time) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(epochs, time, {}, &Epoch::time) - epochs.begin()) -
         1;
}

Range Task::range_of(ExpressionId expression) const {
  const pddl::Interval values = interval_of(*this, expression);
  return values.empty() ? Range{} : Range{values.low, values.high};
}

std::vector<Variable> variables_in(const Formulas& formulas, ConditionId condition) {
  std::vector<Variable> variables;
  formulas.for_each_leaf(condition, [&](ConditionId /*id*/, const Condition& leaf) {
    if (leaf.kind == Condition::Kind::literal) return variables.push_back(ground::variable_of(leaf.fact));
    for (const ground::FluentId fluent : formulas.fluents_in(leaf.term))
      variables.push_back(ground::variable_of(fluent));
  });
  return variables;
}

std::optional<Task> make_task(const pddl::Task& lifted, double epsilon, const Budget& budget) {
  if (lifted.has_controls() || !lifted.has_time()) return std::nullopt;
  ground::WholeTask whole = ground::ground_whole(lifted, budget);
  const ground::Losses losses = whole.task.losses;
  std::optional<Task> task = TaskReader(std::move(whole), epsilon, budget).run();
  if (task) task->losses = losses;
  return task;
}

}  // namespace skua::slots
