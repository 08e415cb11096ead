#include "planner/ground/simplify.h"

#include <unordered_map>

#include "planner/ground/durative.h"
#include "planner/ground/relevance.h"
#include "planner/ground/rewrite.h"
#include "planner/ground/touches.h"
#include "support/ranges.h"

namespace skua::ground {
namespace {

// Each round rebuilds the whole task, and later ones find ever less.
constexpr int kMaxFoldingRounds = 12;

/// Gives the chosen variables that have no number yet the next free ones.
template <class Id>
void number(const IdVector<Id, bool>& chosen, IdVector<Id, std::optional<Id>>& ids, std::size_t& count) {
  for (const Id id : chosen.ids()) {
    if (chosen[id] && !ids[id]) ids[id] = static_cast<Id>(count++);
  }
}

Renumbering empty_renumbering(const Task& task) {
  return {IdVector<FactId, std::optional<FactId>>(task.facts.size()),
          IdVector<FluentId, std::optional<FluentId>>(task.fluents.size())};
}

/// Keeps the variables that something can move away from their initial value.
Renumbering changing_variables(const Task& task) {
  IdVector<FactId, bool> facts(task.facts.size());
  IdVector<FluentId, bool> fluents(task.fluents.size());
  Task::for_each_operator(task, [&](const Operator& op) {
    for (const Effect& effect : op.effects) {
      for (const FactId fact : effect.adds) facts[fact] = facts[fact] || !task.facts[fact].initially;
      for (const FactId fact : effect.removes) facts[fact] = facts[fact] || task.facts[fact].initially;
      for (const auto& [target, update, value] : effect.updates) {
        const double initially = task.fluents[target].initially;
        const bool is_idle = update == Update::assign ? task.formulas.constant_value(value) == initially
                                                      : std::isnan(initially);
        fluents[target] = fluents[target] || !is_idle;
      }
    }
  });
  for (const Axiom& axiom : task.axioms) facts[axiom.head] = true;
  for (const Process& process : task.processes) {
    for (const Rate& rate : process.rates) fluents[rate.target] = true;
  }
  if (task.clock) fluents[*task.clock] = true;
  for (const FactId id : facts.ids()) facts[id] = facts[id] || task.facts[id].openness != Openness::closed;
  for (const FluentId id : fluents.ids())
    fluents[id] = fluents[id] || task.fluents[id].openness != Openness::closed;

  Renumbering renumbering = empty_renumbering(task);
  std::size_t fact_count = 0;
  std::size_t fluent_count = 0;
  number(facts, renumbering.facts, fact_count);
  number(fluents, renumbering.fluents, fluent_count);
  return renumbering;
}

void fold_constants(Task& task, const Budget& budget) {
  for (int round = 0; round < kMaxFoldingRounds; ++round) {
    const Renumbering renumbering = changing_variables(task);
    const bool folds = std::ranges::count(renumbering.facts, std::optional<FactId>()) > 0 ||
                       std::ranges::count(renumbering.fluents, std::optional<FluentId>()) > 0;
    if (!folds && round > 0) return;
    rewrite(task, renumbering, budget);
  }
}

bool has_several_updates(const Operator& action) {
  return !action.effects.empty() && action.effects.front().condition == kTrue &&
         action.effects.front().updates.size() > 1;
}

/// Two assignments to one fluent conflict only in a state in which their values differ.
void merge_assignments(Operator& action, Formulas& formulas) {
  if (!has_several_updates(action)) return;
  std::unordered_map<std::size_t, ExpressionId> assigned;
  std::vector<NumericEffect> kept;
  for (const NumericEffect& update : action.effects.front().updates) {
    if (update.update != Update::assign || assigned.try_emplace(index(update.target), update.value).second) {
      kept.push_back(update);
    } else if (const ExpressionId first = assigned[index(update.target)]; first != update.value) {
      action.precondition =
          formulas.all({action.precondition, formulas.compare(Comparison::equal, first, update.value)});
    }
  }
  action.effects.front().updates = std::move(kept);
}

bool writes_twice(const Operator& action) {
  if (!has_several_updates(action)) return false;
  std::vector<NumericEffect> updates = action.effects.front().updates;
  std::ranges::sort(updates, {}, &NumericEffect::target);
  return std::ranges::adjacent_find(updates, [](const NumericEffect& a, const NumericEffect& b) {
           return a.target == b.target && !(pddl::is_additive(a.update) && pddl::is_additive(b.update));
         }) != updates.end();
}

/// What is left of a sum without one of its terms, which must be added and not subtracted.
std::optional<ExpressionId> without_term(Formulas& formulas, ExpressionId sum, ExpressionId term) {
  if (sum == term) return formulas.constant(0);
  const Expression whole = formulas[sum];
  const bool is_sum = whole.kind == Expression::Kind::operation && whole.operation == Operation::add;
  if (!is_sum && !(whole.kind == Expression::Kind::operation && whole.operation == Operation::subtract))
    return std::nullopt;
  if (is_sum && whole.left == term) return whole.right;
  if (is_sum && whole.right == term) return whole.left;
  if (const std::optional<ExpressionId> rest = without_term(formulas, whole.left, term))
    return formulas.apply(whole.operation, *rest, whole.right);
  const std::optional<ExpressionId> rest = is_sum ? without_term(formulas, whole.right, term) : std::nullopt;
  return rest ? std::optional(formulas.apply(Operation::add, whole.left, *rest)) : std::nullopt;
}

/// `(assign (x) (+ (x) 1))` is an increase, which relevance and the heuristics understand far better. The
/// footprint stays as it was written.
void turn_assignments_into_increases(Task& task) {
  Task::for_each_operator(task, [&](Operator& op) {
    const auto count_updates_of = [&](FluentId target) {
      std::ptrdiff_t count = 0;
      for (const Effect& effect : op.effects)
        count += std::ranges::count(effect.updates, target, &NumericEffect::target);
      return count;
    };
    for (Effect& effect : op.effects) {
      for (NumericEffect& update : effect.updates) {
        if (update.update != Update::assign ||
            task.formulas[update.value].kind != Expression::Kind::operation)
          continue;
        const std::optional<ExpressionId> rest =
            without_term(task.formulas, update.value, task.formulas.fluent(update.target));
        if (rest && count_updates_of(update.target) == 1) update = {update.target, Update::increase, *rest};
      }
    }
  });
}

void drop_irrelevant(Task& task, const Options& options, const Budget& budget) {
  for (Operator& action : task.actions) merge_assignments(action, task.formulas);
  Relevance relevance{IdVector<FactId, bool>(task.facts.size(), true),
                      IdVector<FluentId, bool>(task.fluents.size(), true),
                      {},
                      IdVector<ActionId, bool>(task.actions.size(), true)};
  if (options.keep == Keep::relevant) relevance = find_relevance(task, options.ranks_plans, budget);
  task.ranks_plans = relevance.ranks_plans;
  for (const ActionId id : task.actions.ids()) {
    if (!relevance.actions[id] || writes_twice(task.actions[id])) task.actions[id].precondition = kFalse;
  }
  Renumbering renumbering = empty_renumbering(task);
  std::size_t count = 0;
  number(relevance.facts, renumbering.facts, count);
  count = 0;
  if (task.clock) {
    task.clock_decides = options.keep == Keep::relevant && relevance.deciding[*task.clock];
    relevance.deciding[*task.clock] = false;
  }
  number(relevance.deciding, renumbering.fluents, count);
  task.deciding_fluents = count;
  if (task.clock) renumbering.fluents[*task.clock] = static_cast<FluentId>(count++);
  number(relevance.costing, renumbering.fluents, count);
  rewrite(task, renumbering, budget);
}

/// Only variables that some action writes can make two actions interfere.
void number_footprints(Task& task) {
  std::unordered_map<Footprint::Variable, Footprint::Variable> numbers;
  Task::for_each_operator(task, [&](Operator& op) {
    for (auto* writes : {&op.footprint.adds, &op.footprint.removes}) {
      for (Footprint::Variable& variable : *writes)
        variable = numbers.try_emplace(variable, numbers.size()).first->second;
      sort_unique(*writes);
    }
  });
  Task::for_each_operator(task, [&](Operator& op) {
    std::vector<Footprint::Variable>& reads = op.footprint.reads;
    std::erase_if(reads, [&](Footprint::Variable variable) { return !numbers.contains(variable); });
    for (Footprint::Variable& variable : reads) variable = numbers[variable];
    sort_unique(reads);
  });
  task.footprint_variables = numbers.size();
}

void number_timings(Task& task) {
  std::vector<Touches*> lists{&task.goal_touches};
  for (const Operator& action : task.actions) {
    Timing& timing = task.timings[*action.timing];
    lists.insert(lists.end(), {&timing.at_start, &timing.at_end});
  }
  task.touched_variables = number_touches(lists);
}

}  // namespace

void simplify(Task& task, const Options& options, const Budget& budget) {
  drop_self_defeating_starts(task);
  fold_constants(task, budget);
  turn_assignments_into_increases(task);
  drop_irrelevant(task, options, budget);
  options.encoding == Encoding::clocks ? number_footprints(task) : number_timings(task);
}

}  // namespace skua::ground
