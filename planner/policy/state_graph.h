#pragma once

// Every reachable state of a plant, with the moves that lead into it. Goal states are not left, and
// dead ends are left only for a few moves.

#include <deque>
#include <functional>
#include <set>

#include "planner/policy/controller.h"
#include "planner/search/state_store.h"

namespace skua::policy {

using search::StateId;

class StateGraph {
 public:
  static constexpr std::uint32_t kNoEdge = UINT32_MAX;

  /// Most edges are alike in these, and then share them.
  struct Label {
    dynamics::Move move{};
    float cost = 0;  ///< The change in the metric.
    float time = 0;
    bool operator==(const Label&) const = default;
  };

  /// After each move, a fluent with a resolution is rounded to a multiple of that.
  StateGraph(const Plant& plant, IdVector<ground::FluentId, double> resolutions, const Budget& budget);

  /// From the end of the steps so far. Throws Stopped at a limit, and then holds what was found so far.
  void explore(const pddl::Plan& past, unsigned threads,
               const std::function<void(std::size_t states)>& on_progress);

  /// Calls `visit(parent, label)`.
  template <class Visit>
  void for_each_edge_into(StateId id, const Visit& visit) const {
    for (std::uint32_t next = last_edge_into_[index(id)]; next != kNoEdge;) {
      const Edge& edge = edges_[next];
      const Label& label = labels_[edge.label];
      if (forbidden.empty() || !forbidden.contains({edge.parent, label.move})) visit(edge.parent, label);
      next = edge.previous;
    }
  }
  std::size_t edge_count() const { return edges_.size(); }

  search::StateStore store;
  std::vector<StateId> goals;
  std::set<std::pair<StateId, dynamics::Move>> forbidden;  ///< These moves count as no edges.
  bool has_negative_cost = false;
  bool has_undefined_cost = false;

 private:
  class Explorer;
  struct Edge {
    StateId parent;
    std::uint32_t label;
    std::uint32_t previous;  ///< The one before it that leads to the same state.
  };

  StateId add_state(const dynamics::Word* state, std::uint32_t hash, bool is_goal, search::Edge edge);
  void add_edge(StateId parent, StateId child, const Label& label);

  const Plant& plant_;
  IdVector<ground::FluentId, double> resolutions_;
  const Budget& budget_;
  std::vector<bool> is_goal_;
  std::vector<std::uint8_t> depths_;  ///< The moves from the first state, which may wrap round.
  // These grow in blocks, since a vector would need twice the room whenever it grew.
  std::deque<Edge> edges_;
  std::deque<std::uint32_t> last_edge_into_;
  std::deque<Label> labels_;
  std::vector<std::uint32_t> recent_labels_;  ///< By a hash of the label.
};

}  // namespace skua::policy
