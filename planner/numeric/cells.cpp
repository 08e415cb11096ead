#include "planner/numeric/cells.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "support/hash.h"
#include "support/ranges.h"

namespace skua::numeric {

Cells::Cells(const dynamics::CompiledTask& task, const Stocks& stocks, const Budget& budget)
    : machine_(task.code, task.layout) {
  const ground::Formulas& formulas = task.source.formulas;
  std::map<ground::ExpressionId, Gauge> by_term;
  const auto note = [&](ground::ConditionId id, const ground::Condition& leaf) {
    if (leaf.kind == ground::Condition::Kind::comparison)
      by_term.try_emplace(leaf.term, Gauge{task.code.range_of(id).term})
          .first->second.bounds.push_back(leaf.bound);
  };
  BudgetPoller poller(budget);
  formulas.for_each_leaf(task.source.goal, note);
  for (const ground::Operator& action : task.source.actions) {
    poller.tick();
    formulas.for_each_leaf(action.precondition, note);
  }
  task.write_initial_values(machine_.words());
  IdVector<ground::FluentId, bool> is_gauged(task.source.fluents.size());
  for (auto& [term, gauge] : by_term) {
    const std::vector<ground::FluentId> fluents = formulas.fluents_in(term);
    if (std::ranges::all_of(fluents, [&](ground::FluentId each) { return stocks.sign_of(each) != 0; }))
      continue;
    for (const ground::FluentId fluent : fluents) is_gauged[fluent] = true;
    gauges_.push_back(std::move(gauge));
  }
  // A speed may be in no comparison.
  for (const ground::FluentId fluent : stocks.positions) {
    if (!is_gauged[fluent])
      gauges_.push_back({{.program = {}, .result = task.code.register_of(fluent)}, {0}});
  }
  for (Gauge& gauge : gauges_) {
    sort_unique(gauge.bounds);
    const double way = std::abs(machine_.evaluate(gauge.term) - gauge.bounds.front());
    double scale = gauge.bounds.size() > 1 ? HUGE_VAL : (way > 0 ? way : 1);
    for (std::size_t i = 1; i < gauge.bounds.size(); ++i)
      scale = std::min(scale, gauge.bounds[i] - gauge.bounds[i - 1]);
    gauge.unit = scale;
  }
}

std::uint64_t Cells::hash(dynamics::StateView state, int fineness) {
  constexpr int kMantissaBits = 52;
  work_ += 2 + 2 * gauges_.size();
  machine_.load(state.words());
  std::uint64_t hash = 0;
  for (const auto& [term, bounds, unit] : gauges_) {
    const double value = machine_.evaluate(term);
    auto nearest = std::ranges::lower_bound(bounds, value);
    if (nearest == bounds.end() || (nearest != bounds.begin() && value - nearest[-1] < *nearest - value))
      --nearest;
    const double offset = std::isnan(value) ? HUGE_VAL : (value - *nearest) / unit;
    // The sign, the exponent and the first bits of the mantissa.
    const std::uint64_t cell =
        offset == 0 ? 0 : dynamics::as_word(offset + std::copysign(1, offset)) >> (kMantissaBits - fineness);
    hash = mix_hash(hash, cell << 20 | static_cast<std::uint64_t>(nearest - bounds.begin()));
  }
  return hash;
}

}  // namespace skua::numeric
