#include "planner/ground/compression.h"

#include <set>

#include "planner/ground/regression.h"
#include "support/ranges.h"

namespace skua::ground {
namespace {

using Variable = Footprint::Variable;

template <class Matches>
bool writes_any(const Operator& op, const Matches& matches, bool only_conditionally = false) {
  bool found = false;
  for (const Effect& effect : op.effects) {
    if (!only_conditionally || effect.condition != kTrue)
      for_each_write(effect, [&](Variable variable) { found = found || matches(variable); });
  }
  return found;
}

auto is_among(const Touches& touches) {
  return
      [&touches](Variable variable) { return std::ranges::count(touches, variable, &Touch::variable) > 0; };
}

/// Which way the conditions of a task want each variable to go: a fact to be true or false, a fluent up or
/// down.
class Demand {
 public:
  Demand(const Task& task, const SnapPairs& pairs, const TouchFinder& finder)
      : formulas_(task.formulas),
        finder_(finder),
        wants_(4 * std::max(task.facts.size(), task.fluents.size())),
        is_seen_(task.formulas.condition_count()) {
    for (const Operator& action : task.actions) note(action);
    for (const SnapPair& pair : pairs.all) {
      note(pair.start);
      note(pair.end);
      note(pair.invariant);
    }
    note(task.constraint);
  }

  bool wants(Variable variable, bool up) const { return wants_[2 * std::size_t{variable} + (up ? 1 : 0)]; }

 private:
  void want(Variable variable, bool up) { wants_[2 * std::size_t{variable} + (up ? 1 : 0)] = true; }

  void note(const Operator& op) {
    note(op.precondition);
    for (const Effect& effect : op.effects) note(effect.condition);
  }

  void note(ConditionId id) {
    if (is_seen_[id]) return;
    is_seen_[id] = true;
    const Condition& condition = formulas_[id];
    for (const ConditionId child : condition.children) note(child);
    if (condition.kind == Condition::Kind::comparison) {
      if (condition.comparison >= Comparison::equal) note(condition.term, true);
      if (condition.comparison <= Comparison::equal) note(condition.term, false);
    }
    if (condition.kind != Condition::Kind::literal) return;
    if (!finder_.is_derived(condition.fact)) return want(variable_of(condition.fact), condition.positive);
    Touches sources;
    finder_.add(id, Touch::Mode::needs_true, sources);
    for (const Touch& touch : sources) want(touch.variable, touch.mode == Touch::Mode::needs_true);
  }

  void note(ExpressionId id, bool up) {
    const Expression& term = formulas_[id];
    if (term.kind == Expression::Kind::fluent) want(variable_of(term.fluent), up);
    if (term.kind != Expression::Kind::operation) return;
    if (term.operation == Operation::add || term.operation == Operation::subtract) {
      note(term.left, up);
      return note(term.right, up == (term.operation == Operation::add));
    }
    for (const FluentId fluent : formulas_.fluents_in(id)) {
      for (const bool way : {true, false}) want(variable_of(fluent), way);
    }
  }

  const Formulas& formulas_;
  const TouchFinder& finder_;
  std::vector<bool> wants_;
  IdVector<ConditionId, bool> is_seen_;
};

/// Whether the start brings about something that a condition wants, and the end takes it back.
bool is_envelope(const Formulas& formulas, const SnapPair& pair, const Demand& demand) {
  const auto is_undone = [&](FactId fact, std::vector<FactId> Effect::*undoing) {
    return std::ranges::any_of(pair.end.effects, [&](const Effect& effect) {
      return std::ranges::count(effect.*undoing, fact) > 0;
    });
  };
  const auto helps_for_now = [&](const NumericEffect& update) {
    const Variable variable = variable_of(update.target);
    if (!writes_any(pair.end, [&](Variable written) { return written == variable; })) return false;
    if (!pddl::is_additive(update.update))
      return demand.wants(variable, true) || demand.wants(variable, false);
    const bool is_negative = formulas.constant_value(update.value).value_or(0) < 0;
    return demand.wants(variable, (update.update == Update::increase) != is_negative);
  };
  return std::ranges::any_of(pair.start.effects, [&](const Effect& effect) {
    return std::ranges::any_of(effect.adds,
                               [&](FactId fact) {
                                 return demand.wants(variable_of(fact), true) &&
                                        is_undone(fact, &Effect::removes);
                               }) ||
           std::ranges::any_of(effect.removes,
                               [&](FactId fact) {
                                 return demand.wants(variable_of(fact), false) &&
                                        is_undone(fact, &Effect::adds);
                               }) ||
           std::ranges::any_of(effect.updates, helps_for_now);
  });
}

/// Whether regression through the start's unconditional effects is not enough to join the two ends.
bool defies_regression(const Task& task, const SnapPair& pair, const TouchFinder& finder) {
  const auto is_conditional = [](const Effect& effect) { return effect.condition != kTrue; };
  if (task.axioms.empty() && std::ranges::none_of(pair.start.effects, is_conditional) &&
      std::ranges::none_of(pair.end.effects, is_conditional))
    return false;
  Touches later = finder.of(pair.end);
  finder.add(pair.invariant, Touch::Mode::needs_true, later);
  for (const auto& bound : {pair.at_end.shortest, pair.at_end.longest}) {
    if (bound) finder.add_reads(*bound, later);
  }
  Touches behind_derived;
  const auto unfold = [&](ConditionId id, const Condition& leaf) {
    if (leaf.kind == Condition::Kind::literal && finder.is_derived(leaf.fact))
      finder.add(id, Touch::Mode::needs_true, behind_derived);
  };
  for (const ConditionId condition : {pair.invariant, pair.end.precondition})
    task.formulas.for_each_leaf(condition, unfold);
  for (const Effect& effect : pair.end.effects) task.formulas.for_each_leaf(effect.condition, unfold);
  const auto is_set_at_start = [&](Variable variable) {
    return writes_any(pair.start, [&](Variable written) { return written == variable; });
  };
  return writes_any(pair.start, is_among(later), true) || writes_any(pair.start, is_among(behind_derived)) ||
         writes_any(pair.end, is_set_at_start, true);
}

void join_updates(Formulas& formulas, Regression& regression, Effect& joined, const NumericEffect& later) {
  const auto is_same = [&](const NumericEffect& earlier) { return earlier.target == later.target; };
  const auto earlier = std::ranges::find_if(joined.updates, is_same);
  if (earlier == joined.updates.end()) return joined.updates.push_back(later);
  if (pddl::is_additive(earlier->update) && pddl::is_additive(later.update)) {
    earlier->value = formulas.apply(earlier->update == later.update ? Operation::add : Operation::subtract,
                                    earlier->value, later.value);
    return;
  }
  ExpressionId value = formulas.fluent(later.target);
  for (const NumericEffect& update : joined.updates) {
    if (is_same(update)) value = regression.updated(value, update);
  }
  std::erase_if(joined.updates, is_same);
  joined.updates.push_back({later.target, Update::assign, regression.updated(value, later)});
}

}  // namespace

std::vector<bool> choose_splits(const Task& task, const SnapPairs& pairs, const TouchFinder& finder,
                                bool wherever_possible) {
  const Demand demand(task, pairs, finder);
  // The state inside a whole action is never seen, so it must not bear on a constraint or a running
  // invariant.
  std::set<Variable> watched;
  const auto watch = [&](ConditionId condition) {
    Touches touches;
    finder.add(condition, Touch::Mode::needs_true, touches);
    for (const Touch& touch : touches) watched.insert(touch.variable);
  };
  const auto is_watched = [&](Variable variable) { return watched.contains(variable); };
  const auto hides_state = [&](const SnapPair& pair) {
    // A fact that only one end writes is seen after the action. Anything else may be part of a wider
    // condition.
    return writes_any(pair.start, [&](Variable variable) {
      const bool is_fact = variable % 2 == 0 && task.constraint == kTrue;
      return is_watched(variable) && writes_any(pair.end, [&](Variable other) {
               return is_fact ? other == variable : is_watched(other);
             });
    });
  };
  watch(task.constraint);
  std::vector<bool> splits(pairs.all.size());
  for (std::optional<std::size_t> known; known != watched.size();) {
    const bool is_first = !std::exchange(known, watched.size());
    for (std::size_t i = 0; i < splits.size(); ++i) {
      const SnapPair& pair = pairs.all[i];
      if (splits[i]) continue;
      const bool takes_time =
          !pair.at_start.longest || task.formulas.constant_value(*pair.at_start.longest) != 0.0;
      splits[i] =
          (is_first && defies_regression(task, pair, finder)) ||
          (takes_time && (wherever_possible || (is_first && is_envelope(task.formulas, pair, demand)) ||
                          (!watched.empty() && hides_state(pair))));
      if (splits[i]) watch(pair.invariant);
    }
  }
  return splits;
}

Effect unconditional_effect(const Operator& op) {
  const bool has_one = !op.effects.empty() && op.effects.front().condition == kTrue;
  return has_one ? op.effects.front() : Effect{};
}

void compress(Formulas& formulas, SnapPair& pair) {
  std::vector<Effect>& effects = pair.start.effects;
  if (effects.empty() || effects.front().condition != kTrue) effects.emplace(effects.begin());
  Regression regression(formulas, effects.front());
  if (pair.invariant != kTrue || pair.end.precondition != kTrue) {
    pair.start.precondition = formulas.all(
        {pair.start.precondition, regression.of(pair.invariant), regression.of(pair.end.precondition)});
  }
  for (std::optional<ExpressionId>* bound : {&pair.at_end.shortest, &pair.at_end.longest}) {
    if (*bound) *bound = regression.of(**bound);
  }
  tighten(formulas, pair.at_start, std::exchange(pair.at_end, {}));
  const bool has_unconditional = !pair.end.effects.empty() && pair.end.effects.front().condition == kTrue;
  regression.rewrite(pair.end.effects);
  if (has_unconditional) {
    Effect& joined = effects.front();
    const Effect& later = pair.end.effects.front();
    std::erase_if(joined.adds, [&](FactId fact) { return std::ranges::count(later.removes, fact) > 0; });
    append(joined.adds, later.adds);
    append(joined.removes, later.removes);
    for (const NumericEffect& update : later.updates) join_updates(formulas, regression, joined, update);
  }
  effects.insert(effects.end(), pair.end.effects.begin() + (has_unconditional ? 1 : 0),
                 pair.end.effects.end());
}

}  // namespace skua::ground
