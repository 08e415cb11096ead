#pragma once

#include <cstdint>
#include <vector>

#include "planner/dynamics/compiled_task.h"

namespace skua::numeric {

/// A stock is a fluent of which more never hurts, or less never does: it only grows and shrinks by amounts
/// that do not depend on it, no other fluent reads it, and all conditions want it on the same side. Every
/// other fluent that decides anything is a position.
class Stocks {
 public:
  Stocks(const dynamics::CompiledTask& task, const Budget& budget);

  /// 1 if more is better, -1 if less is, and 0 for a position.
  double sign_of(ground::FluentId fluent) const { return signs_[fluent]; }
  /// More is better.
  double amount_of(ground::FluentId stock, dynamics::StateView state) const {
    return signs_[stock] * state.value(stock);
  }
  std::uint64_t hash_facts(dynamics::StateView state) const;
  /// Of all but the stocks.
  std::uint64_t hash_place(dynamics::StateView state) const;

  std::vector<ground::FluentId> all;
  std::vector<ground::FluentId> positions;

 private:
  IdVector<ground::FluentId, double> signs_;
  std::size_t fact_words_;
};

}  // namespace skua::numeric
