#pragma once

#include <memory>

#include "planner/optimal/variables.h"

namespace skua::optimal {

/// Sorted.
using Pattern = std::vector<VariableId>;
using Costs = IdVector<ActionId, double>;

enum class Rank : std::uint32_t {};
/// For each abstract state; infinite if it has no way to the goal.
using Distances = IdVector<Rank, double>;

/// The task as it is if only some variables are looked at. It has only the states that the start leads to and
/// that break no mutex.
class Projection {
 public:
  /// The steps that all do the same here.
  enum class Label : std::uint32_t {};
  /// The next move on a cheapest way to the goal.
  struct Signpost {
    Label label;
    Rank next;
  };
  using Signposts = IdVector<Rank, std::optional<Signpost>>;

  /// Null if it would have more states or transitions than `largest`.
  static std::unique_ptr<Projection> make(Pattern pattern, Variables& variables, const Values& start,
                                          std::size_t largest, Work& work);

  const Pattern& pattern() const { return pattern_; }
  Rank rank_of(const Values& values) const {
    std::uint32_t rank = 0;
    for (std::size_t i = 0; i < pattern_.size(); ++i) rank += strides_[i] * values[pattern_[i]];
    return Rank{rank};
  }
  std::span<const ActionId> steps_of(Label label) const { return steps_[label]; }
  /// The work of one pass over it.
  Work size() const { return 10 + 2 * state_count_ + (arcs_.item_count() + steps_.item_count()) / 3; }

  Distances distances(const Costs& costs, Signposts* signposts = nullptr) const;
  /// Visits the steps that move it, each with the least cost under which the distances stay admissible. That
  /// is negative for a step that only ever leads away from the goal.
  template <class Visit>
  void for_each_saturated_cost(const Distances& distances, const Visit& visit) const {
    const IdVector<Label, double> needed = saturated_costs(distances);
    for (const Label label : needed.ids()) {
      if (needed[label] == 0) continue;
      for (const ActionId step : steps_[label]) visit(step, needed[label]);
    }
  }

 private:
  class Builder;
  struct Arc {
    Rank from;
    Label label;
  };

  IdVector<Label, double> saturated_costs(const Distances& distances) const;

  Pattern pattern_;
  std::vector<std::uint32_t> strides_;
  std::size_t state_count_ = 1;
  std::vector<Rank> goals_;
  Lists<Rank, Arc> arcs_;  ///< By where they lead.
  Lists<Label, ActionId> steps_;
  IdVector<Label, bool> has_loop_;
};

}  // namespace skua::optimal
