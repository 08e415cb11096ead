#pragma once

// A* in which a state gets its quick estimate when it is reached, and its careful one only when its turn
// comes. Estimates may rise while it runs. A state that is reached more cheaply is opened again.

#include <deque>

#include "planner/dynamics/course.h"
#include "planner/optimal/guide.h"
#include "planner/search/min_heap.h"
#include "planner/search/state_store.h"

namespace skua::optimal {

class LazyAStar {
 public:
  /// The guide must not be prepared while it lasts. Its work is added to `work`.
  LazyAStar(Guide& guide, Care care, dynamics::Simulator& simulator, search::Keys keys, const Budget& budget,
            Work& work);

  /// Deals with one state, unless it is over. Returns the way to it if it is a goal.
  std::optional<dynamics::Course> step(double cost_to_beat);
  bool is_over(double cost_to_beat) const { return open_.empty() || is_too_dear(bound_, cost_to_beat); }
  /// No plan that it has yet to return costs less, unless it cannot beat a cost that it was given.
  double bound() const { return open_.empty() ? HUGE_VAL : bound_; }

  /// A random one of the states that it has expanded, or the first.
  Sample sample(Random& random);
  bool has_merged_distinct() const { return store_.has_merged_distinct(); }
  std::size_t expanded() const { return expanded_; }
  std::size_t stored() const { return store_.size(); }
  std::size_t bytes() const { return store_.peak_bytes() + open_.bytes() + nodes_.size() * sizeof(Node); }

 private:
  using StateId = search::StateId;

  struct Node {
    double cost;
    double estimate;
    std::uint32_t version;  ///< Of the guide, at the last quick estimate.
    bool is_goal;
    bool has_had_care = false;
    bool is_superseded = false;
  };
  /// Of equals the oldest goes first, so that free steps cannot lead the search away for ever.
  struct Entry {
    double total;
    float estimate;
    StateId id;
    auto operator<=>(const Entry&) const = default;
  };
  struct Successor {
    ActionId action;
    std::uint32_t hash;
    double cost;
    bool is_goal;
  };

  bool is_too_dear(double cost, double cost_to_beat) const { return cost >= cost_to_beat - tolerance_; }
  StateView view(const dynamics::Word* record) const { return {layout_, record + key_words_}; }
  /// Writes the simulator's state as it is stored, and returns the hash.
  std::uint32_t write_record(dynamics::Word* record);
  void open(StateId id, double cost_to_beat);
  /// Returns whether the state's estimate has risen.
  bool looks_worse(Node& node, StateView state);
  void expand(StateId id, StateView state, double cost_to_beat);
  void add(StateId parent, const Successor& successor, const dynamics::Word* record, double cost_to_beat);
  dynamics::Course course_to(StateId id) const;

  Guide& guide_;
  Care care_;
  dynamics::Simulator& simulator_;
  const dynamics::StateLayout& layout_;
  BudgetPoller poller_;
  const Budget& budget_;
  Work& work_;
  double tolerance_;
  double grain_;           ///< Totals are rounded to it, so that the rounding of sums breaks no ties.
  std::size_t key_words_;  ///< With symmetries, a record begins with the least image of the state's key.
  std::size_t record_words_;
  search::StateStore store_;
  std::deque<Node> nodes_;
  search::MinHeap<Entry> open_;
  double bound_ = -HUGE_VAL;
  std::size_t expanded_ = 0;
  std::vector<ActionId> actions_;
  std::vector<Successor> successors_;
  std::vector<dynamics::Word> records_;
  std::vector<dynamics::Word> unpacked_;
};

}  // namespace skua::optimal
