#pragma once

#include <algorithm>
#include <vector>

#include "planner/dynamics/state.h"
#include "planner/ground/symmetry.h"

namespace skua::search {

/// Of the actions that differ only in which of several identical objects they use, keeps the first.
class SymmetryFilter {
 public:
  explicit SymmetryFilter(const ground::Symmetries& symmetries) : symmetries_(symmetries) {}

  bool is_active() const { return !symmetries_.swaps.empty(); }

  /// Objects that `uses` counts as used have schedules of their own, and so are like no other.
  void prune(dynamics::StateView state, std::vector<ground::ActionId>& actions,
             const IdVector<pddl::ObjectId, int>* uses = nullptr) {
    if (!is_active()) return;
    verdicts_.assign(symmetries_.swaps.size(), std::nullopt);
    for (std::size_t i = 0; uses != nullptr && i < verdicts_.size(); ++i) {
      const auto [first, second] = symmetries_.swaps[i].objects;
      if ((*uses)[first] + (*uses)[second] > 0) verdicts_[i] = false;
    }
    std::erase_if(actions, [&](ground::ActionId action) {
      return std::ranges::any_of(symmetries_.redundant_under[action], [&](std::uint32_t swap) {
        std::optional<bool>& verdict = verdicts_[swap];
        if (!verdict) verdict = leaves_unchanged(symmetries_.swaps[swap], state);
        return *verdict;
      });
    });
  }

 private:
  static bool leaves_unchanged(const ground::Swap& swap, dynamics::StateView state) {
    return std::ranges::all_of(
               swap.facts,
               [&](const auto& pair) { return state.holds(pair.first) == state.holds(pair.second); }) &&
           std::ranges::all_of(swap.fluents, [&](const auto& pair) {
             return dynamics::as_word(state.value(pair.first)) == dynamics::as_word(state.value(pair.second));
           });
  }

  const ground::Symmetries& symmetries_;
  std::vector<std::optional<bool>> verdicts_;
};

}  // namespace skua::search
