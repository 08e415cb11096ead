#include "planner/numeric/stocks.h"

#include <cmath>

#include "planner/heuristics/linear.h"
#include "support/hash.h"

namespace skua::numeric {
namespace {

/// Which ways the task wants each fluent to go.
class Wants {
 public:
  Wants(const ground::Task& task, const Budget& budget)
      : formulas_(task.formulas),
        is_noted_(formulas_.condition_count()),
        more_(task.fluents.size()),
        less_(task.fluents.size()) {
    BudgetPoller poller(budget);
    note(task.goal);
    note(task.constraint);
    for (const ground::Axiom& axiom : task.axioms) note_both_ways(axiom.body);
    for (const ground::Operator& event : task.events) note_both_ways(event.precondition);
    ground::Task::for_each_operator(task, [&](const ground::Operator& op) {
      poller.tick();
      note(op.precondition);
      for (const ground::Effect& effect : op.effects) {
        note_both_ways(effect.condition);
        for (const auto& [target, update, value] : effect.updates) {
          if (index(target) < task.deciding_fluents) note_both_ways(value);
          if (!pddl::is_additive(update)) more_[target] = less_[target] = true;
        }
      }
    });
  }

  double sign_of(ground::FluentId fluent) const { return (more_[fluent] ? 1 : 0) - (less_[fluent] ? 1 : 0); }

 private:
  void note_both_ways(ground::ExpressionId term) {
    for (const ground::FluentId fluent : formulas_.fluents_in(term)) more_[fluent] = less_[fluent] = true;
  }

  void note_both_ways(ground::ConditionId condition) {
    formulas_.for_each_leaf(condition, [&](ground::ConditionId /*id*/, const ground::Condition& leaf) {
      if (leaf.kind == ground::Condition::Kind::comparison) note_both_ways(leaf.term);
    });
  }

  void note(ground::ConditionId condition) {
    formulas_.for_each_leaf(condition, [&](ground::ConditionId id, const ground::Condition& leaf) {
      if (leaf.kind != ground::Condition::Kind::comparison || is_noted_[id]) return;
      is_noted_[id] = true;
      const std::optional<heuristics::Weights> weights = heuristics::linear_weights(formulas_, leaf.term);
      if (!weights || leaf.comparison == pddl::Comparison::equal) return note_both_ways(leaf.term);
      for (const auto& [fluent, weight] : *weights)
        ((weight > 0) == (leaf.comparison > pddl::Comparison::equal) ? more_ : less_)[fluent] = true;
    });
  }

  const ground::Formulas& formulas_;
  IdVector<ground::ConditionId, bool> is_noted_;
  IdVector<ground::FluentId, bool> more_;
  IdVector<ground::FluentId, bool> less_;
};

}  // namespace

Stocks::Stocks(const dynamics::CompiledTask& task, const Budget& budget)
    : signs_(task.source.fluents.size()), fact_words_(task.layout.fact_words) {
  const Wants wants(task.source, budget);
  for (const ground::FluentId fluent : IdRange<ground::FluentId>(task.source.deciding_fluents)) {
    if (!std::isnan(task.source.fluents[fluent].initially)) signs_[fluent] = wants.sign_of(fluent);
    (signs_[fluent] == 0 ? positions : all).push_back(fluent);
  }
}

std::uint64_t Stocks::hash_facts(dynamics::StateView state) const {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < fact_words_; ++i) hash = mix_hash(hash, state.words()[i]);
  return hash;
}

std::uint64_t Stocks::hash_place(dynamics::StateView state) const {
  std::uint64_t hash = hash_facts(state);
  // Adding 0 makes one of the two zeros.
  for (const ground::FluentId fluent : positions)
    hash = mix_hash(hash, dynamics::as_word(state.value(fluent) + 0.0));
  return hash;
}

}  // namespace skua::numeric
