#include "planner/ground/rewrite.h"

#include <span>

#include "support/ranges.h"

namespace skua::ground {
namespace {

template <class Id, class Variable>
IdVector<Id, Variable> renumbered(IdVector<Id, Variable>& variables,
                                  const IdVector<Id, std::optional<Id>>& ids) {
  IdVector<Id, Variable> result(
      static_cast<std::size_t>(std::ranges::count_if(ids, [](const auto& id) { return id.has_value(); })));
  for (const Id old : variables.ids()) {
    if (const std::optional<Id> id = ids[old]) result[*id] = std::move(variables[old]);
  }
  return result;
}

template <class Id, class Item, class Survives>
void filter(IdVector<Id, Item>& items, const Survives& survives) {
  auto kept = items.begin();
  for (Item& item : items) {
    if (!survives(item)) continue;
    if (&*kept != &item) *kept = std::move(item);
    ++kept;
  }
  items.truncate(static_cast<std::size_t>(kept - items.begin()));
}

class Rewriter {
 public:
  Rewriter(Task& task, const Renumbering& renumbering, const Budget& budget)
      : task_(task),
        renumbering_(renumbering),
        poller_(budget),
        old_(std::exchange(task.formulas, {})),
        new_(task.formulas),
        expressions_(old_.expression_count()),
        conditions_(old_.condition_count()) {}

  void run() {
    rewrite_activities();
    filter(task_.actions, [&](Operator& op) { return rewrite(op); });
    filter(task_.events, [&](Operator& op) { return rewrite(op); });
    filter(task_.processes, [&](Process& process) { return rewrite(process); });
    for (TimedOperator& op : task_.timed) {
      op.precondition = rewrite(op.precondition);
      rewrite_effects(op);
    }
    std::vector<Axiom> axioms;
    for (const Axiom& axiom : task_.axioms) {
      const std::optional<FactId> head = renumbering_.facts[axiom.head];
      if (head && rewrite(axiom.body) != kFalse)
        axioms.push_back({*head, rewrite(axiom.body), axiom.stratum});
    }
    task_.axioms = std::move(axioms);
    task_.constraint = rewrite(task_.constraint);
    task_.goal = rewrite(task_.goal);
    for (ConditionId& part : task_.goal_parts) part = rewrite(part);
    if (task_.cost) task_.cost = rewrite(*task_.cost);
    if (task_.clock) task_.clock = renumbering_.fluents[*task_.clock];
    task_.facts = renumbered(task_.facts, renumbering_.facts);
    task_.fluents = renumbered(task_.fluents, renumbering_.fluents);
  }

 private:
  ExpressionId rewrite(ExpressionId id) {
    if (const std::optional<ExpressionId> known = expressions_[id]) return *known;
    const ExpressionId result = rebuild(old_[id]);
    expressions_[id] = result;
    return result;
  }

  ExpressionId rebuild(const Expression& expression) {
    if (expression.kind == Expression::Kind::constant) return new_.constant(expression.value);
    if (expression.kind == Expression::Kind::operation) {
      const ExpressionId left = rewrite(expression.left);
      return new_.apply(expression.operation, left, rewrite(expression.right));
    }
    const std::optional<FluentId> fluent = renumbering_.fluents[expression.fluent];
    return fluent ? new_.fluent(*fluent) : new_.constant(task_.fluents[expression.fluent].initially);
  }

  ConditionId rewrite(ConditionId id) {
    poller_.tick();
    if (const std::optional<ConditionId> known = conditions_[id]) return *known;
    const ConditionId result = rebuild(old_[id]);
    conditions_[id] = result;
    return result;
  }

  ConditionId rebuild(const Condition& condition) {
    if (condition.kind == Condition::Kind::defined)
      return new_.defined(rewrite(condition.term), condition.positive);
    if (condition.kind == Condition::Kind::comparison) {
      const ExpressionId term = rewrite(condition.term);
      return new_.compare(condition.comparison, term, new_.constant(condition.bound), {condition.tolerance});
    }
    if (condition.kind == Condition::Kind::literal) {
      if (const std::optional<FactId> fact = renumbering_.facts[condition.fact])
        return new_.literal(*fact, condition.positive);
      return task_.facts[condition.fact].initially == condition.positive ? kTrue : kFalse;
    }
    // The children are rewritten first, so that one list serves every junction.
    for (const ConditionId child : condition.children) rewrite(child);
    children_.clear();
    for (const ConditionId child : condition.children)
      children_.push_back(conditions_[child].value_or(child));
    return condition.kind == Condition::Kind::all ? new_.all(children_) : new_.any(children_);
  }

  void rewrite_activities() {
    IdVector<ActivityId, bool> can_end(task_.activities.size());
    for (const Operator& op : task_.actions) {
      if (op.role == Operator::Role::end && rewrite(op.precondition) != kFalse) can_end[op.activity] = true;
    }
    IdVector<ActivityId, Activity> kept;
    for (const ActivityId id : task_.activities.ids()) {
      const Activity& activity = task_.activities[id];
      const std::optional<FactId> running = renumbering_.facts[activity.running];
      const std::optional<FluentId> elapsed = renumbering_.fluents[activity.elapsed];
      if (!can_end[id] || !running || !elapsed || rewrite(activity.invariant) == kFalse) {
        if (can_end[id] && running && activity.may_be_instant) task_.losses.report(Loss::instant_invariant);
        activities_.add(std::nullopt);
        continue;
      }
      activities_.add(kept.add({*running, *elapsed, rewrite(activity.invariant),
                                activity.longest ? std::optional(rewrite(*activity.longest)) : std::nullopt,
                                rewrite(activity.is_instant), activity.may_be_instant}));
    }
    task_.activities = std::move(kept);
  }

  void renumber(std::vector<FactId>& facts) const {
    std::erase_if(facts, [&](FactId old) { return !renumbering_.facts[old]; });
    for (FactId& fact : facts) fact = renumbering_.facts[fact].value_or(fact);
  }

  void rewrite(Effect& effect) {
    effect.condition = rewrite(effect.condition);
    if (effect.condition == kFalse) effect = {};
    renumber(effect.adds);
    renumber(effect.removes);
    std::erase_if(effect.updates, [&](const NumericEffect& update) {
      return !renumbering_.fluents[update.target] ||
             (pddl::is_additive(update.update) && new_.constant_value(rewrite(update.value)) == 0.0);
    });
    for (NumericEffect& update : effect.updates)
      update = {renumbering_.fluents[update.target].value_or(update.target), update.update,
                rewrite(update.value)};
  }

  /// Unconditional effects are merged and come first.
  void rewrite_effects(Operator& op) {
    std::vector<Effect>& effects = op.effects;
    for (Effect& effect : effects) rewrite(effect);
    if (effects.empty() || effects.front().condition != kTrue) effects.emplace(effects.begin());
    for (Effect& effect : std::span(effects).subspan(1)) {
      if (effect.condition != kTrue) continue;
      append(effects.front().adds, effect.adds);
      append(effects.front().removes, effect.removes);
      append(effects.front().updates, effect.updates);
      effect = {};
    }
    for (Effect& effect : effects) {
      if (effect.adds.size() > 1) sort_unique(effect.adds);
      if (effect.removes.size() > 1) sort_unique(effect.removes);
      std::erase_if(effect.removes,
                    [&](FactId fact) { return std::ranges::binary_search(effect.adds, fact); });
    }
    std::erase_if(effects, [](const Effect& effect) { return effect.empty(); });
  }

  bool rewrite(Operator& op) {
    if (op.role != Operator::Role::instant) {
      const std::optional<ActivityId> activity = activities_[op.activity];
      if (!activity) return false;
      op.activity = *activity;
    }
    op.precondition = rewrite(op.precondition);
    if (op.precondition == kFalse) return false;
    rewrite_effects(op);
    if (op.timing) rewrite(task_.timings[*op.timing]);
    return true;
  }

  void rewrite(Timing& timing) {
    for (std::optional<ExpressionId>* bound : {&timing.shortest, &timing.longest}) {
      if (*bound) *bound = rewrite(**bound);
    }
    timing.invariant = rewrite(timing.invariant);
  }

  bool rewrite(Process& process) {
    process.condition = rewrite(process.condition);
    std::vector<Rate> rates;
    for (const Rate& rate : process.rates) {
      if (const std::optional<FluentId> target = renumbering_.fluents[rate.target])
        rates.push_back({*target, rewrite(rate.value)});
    }
    process.rates = std::move(rates);
    return process.condition != kFalse && !process.rates.empty();
  }

  Task& task_;
  const Renumbering& renumbering_;
  BudgetPoller poller_;
  Formulas old_;
  Formulas& new_;
  IdVector<ExpressionId, std::optional<ExpressionId>> expressions_;
  IdVector<ConditionId, std::optional<ConditionId>> conditions_;
  IdVector<ActivityId, std::optional<ActivityId>> activities_;
  std::vector<ConditionId> children_;
};

}  // namespace

void rewrite(Task& task, const Renumbering& renumbering, const Budget& budget) {
  Rewriter(task, renumbering, budget).run();
}

}  // namespace skua::ground
