#include "planner/ground/duration_choices.h"

#include "planner/ground/compression.h"
#include "planner/ground/regression.h"
#include "support/ranges.h"

namespace skua::ground {

DurationChoices::DurationChoices(Formulas& formulas, FluentId duration)
    : formulas_(formulas), duration_(duration) {
  for (const ConditionId id : IdRange<ConditionId>(formulas.condition_count())) {
    if (formulas[id].kind != Condition::Kind::comparison) continue;
    for (const FluentId fluent : formulas.fluents_in(formulas[id].term)) comparisons_[fluent].push_back(id);
  }
}

// The term is taken to be linear in the duration. If it is not, the choice is merely a poor one.
void DurationChoices::add_root(ExpressionId term, double bound, std::vector<ExpressionId>& choices) {
  if (std::ranges::count(formulas_.fluents_in(term), duration_) == 0) return;
  const auto at = [&](double duration) {
    const Effect setting{.updates = {{duration_, Update::assign, formulas_.constant(duration)}}};
    return Regression(formulas_, setting).of(term);
  };
  const ExpressionId offset = at(0);
  const ExpressionId slope = formulas_.apply(Operation::subtract, at(1), offset);
  const ExpressionId gap = formulas_.apply(Operation::subtract, formulas_.constant(bound), offset);
  const ExpressionId root = formulas_.apply(Operation::divide, gap, slope);
  if (std::ranges::count(choices, root) == 0) choices.push_back(root);
}

std::vector<ExpressionId> DurationChoices::of(const SnapPair& pair) {
  constexpr std::size_t kMostChoices = 24;
  std::vector<ExpressionId> choices;
  for (const std::optional<ExpressionId> bound : {pair.at_start.shortest, pair.at_start.longest}) {
    if (bound) choices.push_back(*bound);
  }
  if (choices.size() == 2 && choices.front() == choices.back()) return {choices.front()};

  const Effect first = unconditional_effect(pair.start);
  const Effect last = unconditional_effect(pair.end);
  Regression before_start(formulas_, first);
  Regression before_end(formulas_, last);
  for (const ConditionId own : {pair.start.precondition, pair.invariant, pair.end.precondition}) {
    std::vector<Condition> leaves;
    formulas_.for_each_leaf(own, [&](ConditionId /*id*/, const Condition& leaf) { leaves.push_back(leaf); });
    for (const Condition& leaf : leaves) {
      if (leaf.kind == Condition::Kind::comparison)
        add_root(own == pair.start.precondition ? leaf.term : before_start.of(leaf.term), leaf.bound,
                 choices);
    }
  }
  std::vector<ConditionId> affected;
  for (const Effect* effect : {&first, &last}) {
    for (const NumericEffect& update : effect->updates) append(affected, comparisons_[update.target]);
  }
  sort_unique(affected);
  // The goal was instantiated last, and its comparisons matter most.
  for (auto id = affected.rbegin(); id != affected.rend() && choices.size() < kMostChoices; ++id) {
    const Condition comparison = formulas_[*id];
    add_root(before_start.of(before_end.of(comparison.term)), comparison.bound, choices);
  }
  if (choices.empty()) choices.push_back(formulas_.constant(1));
  return choices;
}

}  // namespace skua::ground
