#include "planner/dynamics/compiled_task.h"

#include <algorithm>

#include "planner/dynamics/latest_instant.h"
#include "support/ranges.h"

namespace skua::dynamics {
namespace {

using ground::FactId;
using ground::FluentId;

constexpr std::size_t kMaxListedWakes = 24;

std::size_t words_for(std::size_t bits) {
  return (bits + kWordBits - 1) / kWordBits;
}

StateLayout layout_of(const ground::Task& task, bool discrete, bool has_horizon) {
  StateLayout layout;
  layout.fact_words = std::max<std::size_t>(
      1, words_for(task.facts.size() + (discrete ? 2 : 0)));  // With `unsettled` and `has_acted`.
  const bool is_continuous = task.has_time && !discrete;
  if (is_continuous && task.tells_instants_apart) ++layout.fact_words;
  layout.key_words =
      layout.fact_words + task.deciding_fluents + ((has_horizon || task.clock_decides) && task.clock ? 1 : 0);
  layout.words = layout.happening_offset = layout.fact_words + task.fluents.size();
  if (is_continuous) {
    layout.footprint_words =
        std::clamp<std::size_t>(words_for(task.footprint_variables), 1,
                                task.tells_instants_apart ? SIZE_MAX : LatestInstant::kMaxFootprintWords);
    layout.words += LatestInstant::words_needed(layout.footprint_words);
  }
  return layout;
}

class Compiler {
 public:
  Compiler(CompiledTask& compiled, const Budget& budget)
      : compiled_(compiled),
        task_(compiled.source),
        formulas_(task_.formulas),
        code_(compiled.code),
        budget_(budget),
        poller_(budget),
        flowing_(task_.fluents.size()),
        event_facts_(task_.facts.size()),
        event_fluents_(task_.fluents.size()),
        woken_by_add_(task_.facts.size()),
        woken_by_remove_(task_.facts.size()),
        woken_by_update_(task_.fluents.size()) {}

  void run() {
    find_dependencies();
    compiled_.actions.reserve(task_.actions.size());
    compiled_.effects.reserve(task_.actions.size());
    for (const ground::Operator& op : task_.actions) compiled_.actions.add(compile(op));
    for (const ground::Operator& op : task_.events) compiled_.events.add(compile(op));
    for (const ground::Operator& op : task_.timed) compiled_.timed.push_back(compile(op));
    for (const ground::Process& process : task_.processes) compiled_.processes.add(compile(process));
    for (const ground::Activity& activity : task_.activities) {
      compiled_.activities.push_back(
          {activity.running, code_.register_of(activity.elapsed), code_.compile(activity.invariant),
           activity.longest ? std::optional(code_.compile(*activity.longest)) : std::nullopt,
           code_.compile(activity.is_instant)});
      compiled_.has_instant_activities |= activity.is_instant != ground::kFalse;
    }
    for (const ActionId id : task_.actions.ids()) {
      if (task_.actions[id].role == ground::Operator::Role::end)
        compiled_.activities[index(task_.actions[id].activity)].end = id;
    }
    if (!task_.axioms.empty()) compile_axioms();
    for (const ground::Operator& op : task_.actions) {
      if (op.timing && task_.timing_of(op).invariant != ground::kTrue)
        code_.compile(task_.timing_of(op).invariant);
    }
    compiled_.constraint = code_.compile(task_.constraint);
    compiled_.goal = code_.compile(task_.goal);
    for (const ConditionId part : task_.goal_parts) compiled_.goal_parts.push_back(code_.compile(part));
    if (!task_.processes.empty()) compile_thresholds();
    if (task_.cost) compiled_.cost = code_.compile(*task_.cost);
    if (task_.clock) compiled_.clock = code_.register_of(*task_.clock);
    if (compiled_.is_discrete && !task_.events.empty())
      compiled_.unsettled = static_cast<FactId>(task_.facts.size());
    if (compiled_.is_discrete && !task_.activities.empty())
      compiled_.has_acted = static_cast<FactId>(task_.facts.size() + 1);

    const auto every = [](const Guard& /*guard*/) { return true; };
    compiled_.action_index = index_of(compiled_.actions, every);
    compiled_.event_index = index_of(compiled_.events, every);
    compiled_.flowing_event_index =
        index_of(compiled_.events, [&](const Guard& guard) { return reads(guard.source, {}, flowing_); });
    compiled_.process_index = index_of(compiled_.processes, every);
  }

 private:
  void compile_thresholds() {
    std::vector<ConditionId> leaves;
    for (const ground::Operator& action : task_.actions) {
      poller_.tick();
      if (action.role == ground::Operator::Role::end) continue;
      formulas_.for_each_leaf(action.precondition, [&](ConditionId id, const ground::Condition& leaf) {
        if (leaf.kind == ground::Condition::Kind::comparison) leaves.push_back(id);
      });
    }
    sort_unique(leaves);
    for (const ConditionId leaf : leaves) {
      if (reads(leaf, {}, flowing_)) compiled_.thresholds.push_back(code_.compile(leaf));
    }
  }

  void compile_axioms() {
    IdVector<FactId, int> strata(task_.facts.size(), -1);
    for (const ground::Axiom& axiom : task_.axioms) strata[axiom.head] = axiom.stratum;
    compiled_.axioms_reading = IdVector<FactId, std::vector<std::uint32_t>>(task_.facts.size());
    for (const ground::Axiom& axiom : task_.axioms) {
      formulas_.for_each_leaf(axiom.body, [&](ConditionId /*id*/, const ground::Condition& leaf) {
        if (leaf.kind == ground::Condition::Kind::literal && strata[leaf.fact] == axiom.stratum)
          compiled_.axioms_reading[leaf.fact].push_back(static_cast<std::uint32_t>(compiled_.axioms.size()));
      });
      compiled_.axioms.push_back({axiom.head, code_.compile(axiom.body), axiom.stratum});
    }
  }

  void find_dependencies() {
    for (const ground::Process& process : task_.processes) {
      for (const ground::Rate& rate : process.rates) flowing_[rate.target] = true;
    }
    for (const EventId id : task_.events.ids()) {
      poller_.tick();
      formulas_.for_each_leaf(task_.events[id].precondition,
                              [&](ConditionId /*id*/, const ground::Condition& leaf) {
                                const auto note = [&](std::vector<EventId>& woken) {
                                  if (woken.empty() || woken.back() != id) woken.push_back(id);
                                };
                                if (leaf.kind == ground::Condition::Kind::literal)
                                  return note((leaf.positive ? woken_by_add_ : woken_by_remove_)[leaf.fact]);
                                for (const FluentId fluent : formulas_.fluents_in(leaf.term))
                                  note(woken_by_update_[fluent]);
                              });
      for (const ground::Effect& effect : task_.events[id].effects) {
        for (const FactId fact : effect.adds) event_facts_[fact] = true;
        for (const FactId fact : effect.removes) event_facts_[fact] = true;
        for (const ground::NumericEffect& update : effect.updates) event_fluents_[update.target] = true;
      }
    }
  }

  bool reads(ConditionId condition, const IdVector<FactId, bool>& facts,
             const IdVector<FluentId, bool>& fluents) const {
    bool found = false;
    formulas_.for_each_leaf(condition, [&](ConditionId /*id*/, const ground::Condition& leaf) {
      if (leaf.kind == ground::Condition::Kind::literal) {
        found |= !facts.empty() && facts[leaf.fact];
      } else {
        found |= std::ranges::any_of(formulas_.fluents_in(leaf.term),
                                     [&](FluentId fluent) -> bool { return fluents[fluent]; });
      }
    });
    return found;
  }

  CompiledEffect compile(const ground::Effect& effect) {
    changes_.clear();
    const auto note = [&](const std::vector<FactId>& facts, Word FactChange::*bits) {
      for (const FactId fact : facts) {
        const auto word = static_cast<std::uint32_t>(index(fact) / kWordBits);
        auto change = std::ranges::lower_bound(changes_, word, {}, &FactChange::word);
        if (change == changes_.end() || change->word != word) change = changes_.insert(change, {word});
        (*change).*bits |= Word{1} << (index(fact) % kWordBits);
      }
    };
    note(effect.adds, &FactChange::adds);
    note(effect.removes, &FactChange::removes);

    std::vector<ExpressionId> operands;
    std::vector<Assignment> assignments;
    for (const auto& [target, update, value] : effect.updates) {
      operands.push_back(value);
      assignments.push_back({code_.register_of(target), code_.register_of(value), update});
    }
    return {code_.compile(effect.condition), code_.compile(operands),
            append_slice(compiled_.fact_changes, changes_), append_slice(compiled_.assignments, assignments)};
  }

  void find_wakes(const ground::Operator& op, CompiledOperator& result) {
    std::vector<EventId> woken;
    result.wakes_all = !task_.axioms.empty() && !task_.events.empty();
    const auto note = [&](const std::vector<EventId>& events) {
      result.wakes_all |= woken.size() + events.size() > kMaxListedWakes;
      if (!result.wakes_all) append(woken, events);
    };
    for (const ground::Effect& effect : op.effects) {
      for (const FactId fact : effect.adds) note(woken_by_add_[fact]);
      for (const FactId fact : effect.removes) note(woken_by_remove_[fact]);
      for (const ground::NumericEffect& update : effect.updates) note(woken_by_update_[update.target]);
    }
    sort_unique(woken);
    if (!result.wakes_all) result.wakes = append_slice(compiled_.wakes, woken);
  }

  bool is_simple(const std::vector<CompiledEffect>& effects) const {
    if (effects.size() != 1 || effects.front().guard.source != ground::kTrue) return false;
    // Computed operands are safe in their own registers; only a bare fluent can be overwritten too early.
    return std::ranges::none_of(
        effects.front().assignments.in(compiled_.assignments),
        [&](const Assignment& assignment) { return index(assignment.operand) < compiled_.layout.words; });
  }

  CompiledOperator compile(const ground::Operator& op) {
    poller_.tick();
    std::vector<CompiledEffect> effects;
    for (const ground::Effect& effect : op.effects) effects.push_back(compile(effect));
    CompiledOperator result;
    result.guard = code_.compile(op.precondition);
    result.effects = append_slice(compiled_.effects, effects);
    result.is_simple = is_simple(effects);
    result.reads_event_output = !task_.events.empty() && reads(op.precondition, event_facts_, event_fluents_);
    if (!task_.events.empty()) find_wakes(op, result);
    return result;
  }

  CompiledProcess compile(const ground::Process& process) {
    poller_.tick();
    std::vector<ExpressionId> values;
    std::vector<CompiledRate> rates;
    for (const ground::Rate& rate : process.rates) {
      values.push_back(rate.value);
      rates.push_back({code_.register_of(rate.target), code_.register_of(rate.value)});
    }
    return {code_.compile(process.condition), code_.compile(values), append_slice(compiled_.rates, rates),
            reads(process.condition, {}, flowing_)};
  }

  template <class Id, class Guarded, class Includes>
  GuardIndex index_of(const IdVector<Id, Guarded>& items, const Includes& includes) {
    std::vector<GuardIndex::Entry> entries;
    for (const Id id : items.ids()) {
      poller_.tick();
      if (includes(items[id].guard)) entries.push_back({static_cast<std::uint32_t>(id), items[id].guard});
    }
    return {code_, entries, budget_};
  }

  CompiledTask& compiled_;
  const ground::Task& task_;
  const ground::Formulas& formulas_;
  Code& code_;
  const Budget& budget_;
  BudgetPoller poller_;
  IdVector<FluentId, bool> flowing_;
  IdVector<FactId, bool> event_facts_;
  IdVector<FluentId, bool> event_fluents_;
  IdVector<FactId, std::vector<EventId>> woken_by_add_;
  IdVector<FactId, std::vector<EventId>> woken_by_remove_;
  IdVector<FluentId, std::vector<EventId>> woken_by_update_;
  std::vector<FactChange> changes_;
};

}  // namespace

CompiledTask::CompiledTask(const ground::Task& task, bool discrete, bool has_horizon, const Budget& budget)
    : source(task),
      is_discrete(discrete),
      layout(layout_of(task, discrete, has_horizon)),
      code(task.formulas, layout) {
  Compiler(*this, budget).run();
}

void CompiledTask::write_initial_values(Word* state) const {
  std::fill_n(state, layout.words, 0);
  for (const FactId fact : source.facts.ids()) {
    if (source.facts[fact].initially) state[index(fact) / kWordBits] |= Word{1} << (index(fact) % kWordBits);
  }
  for (const FluentId fluent : source.fluents.ids())
    state[index(code.register_of(fluent))] = as_word(source.fluents[fluent].initially);
}

}  // namespace skua::dynamics
