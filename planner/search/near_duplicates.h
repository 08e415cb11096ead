#pragma once

#include <cmath>
#include <span>
#include <unordered_set>

#include "planner/dynamics/state.h"
#include "planner/ground/task.h"
#include "support/hash.h"

namespace skua::search {

/// Actions that undo each other, each epsilon after the last, make endless states that differ only by a
/// moment's flow. This recognises them, so that the search can put them off.
class NearDuplicates {
 public:
  NearDuplicates(const ground::Task& task, std::size_t fact_words, double delta)
      : fact_words_(fact_words), flows_(task.deciding_fluents), grain_(std::min(delta, 1.0) / 4) {
    for (const ground::Process& process : task.processes) {
      for (const ground::Rate& rate : process.rates) {
        if (index(rate.target) < flows_.size()) flows_[rate.target] = true;
      }
    }
  }

  /// Records the state, and returns whether a near one was on record.
  bool repeats(dynamics::StateView state) {
    std::uint64_t hash = RangeHash{}(std::span(state.words(), fact_words_));
    for (const ground::FluentId fluent : flows_.ids()) {
      const double value = state.value(fluent);
      hash = mix_hash(hash, dynamics::as_word(flows_[fluent] ? std::nearbyint(value / grain_) + 0.0 : value));
    }
    return !seen_.insert(hash).second;
  }

  /// Forgets everything and looks closer.
  void refine() {
    grain_ /= 2;
    seen_.clear();
  }

 private:
  std::size_t fact_words_;
  IdVector<ground::FluentId, bool> flows_;
  double grain_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace skua::search
