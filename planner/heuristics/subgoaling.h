#pragma once

#include <memory>
#include <vector>

#include "planner/heuristics/evaluator.h"
#include "planner/heuristics/subgoal_graph.h"

namespace skua::heuristics {

/// Finds the cost of each subgoal from a state, cheapest first. Each thread needs its own.
class Subgoaling {
 public:
  enum class Mode {
    additive,    ///< Counts actions and steps of `delta`, and adds up the parts of a conjunction.
    admissible,  ///< Never more than the true cost, which must be one that never falls.
  };

  Subgoaling(const SubgoalGraph& graph, Mode mode, double delta);

  /// h_add or h_max; kDeadEnd if the goal is out of reach even in the relaxation.
  double estimate(dynamics::StateView state);

  /// h_mrp: traces a relaxed plan back from the goal of the last estimate, in which each action counts as
  /// often as any one subgoal needs it. The functions below describe that plan.
  double trace_plan();
  /// Whether the action brings some subgoal of the plan nearer.
  bool is_helpful(ground::ActionId action);
  /// The fewest times that a subgoal needs the action; 0 if it is not in the plan.
  double repeats(ground::ActionId action) const { return uses_[static_cast<SourceId>(action)].fewest; }
  bool needs_waiting() const { return needs_waiting_; }

 private:
  struct NodeState {
    float cost;
    std::uint32_t waiting_for;  ///< The children of an `all` that are not yet reached.
  };
  struct Support {
    std::uint32_t from;  ///< An achiever, or the cheapest child of an `any`.
    float repeats;
  };
  struct QuantityState {
    double value;
    std::uint32_t unmet;
    float best_cost;  ///< Of the strongest change so far, which makes weaker and dearer ones pointless.
    double best_amount;
    double flow;  ///< What the processes that are running now add up to.
  };
  struct Use {
    float most = 0;
    float fewest = 0;
  };

  void prepare_admissible();
  void start();
  void reach(NodeId node);
  void offer(NodeId node, float cost, Support support);
  void apply(AchieverId id, float cost);
  void apply_net_effect(AchieverId id, const SubgoalGraph::NetEffect& change, float cost);
  double amount_of(const SubgoalGraph::NetEffect& change);
  void trace(NodeId node);

  const SubgoalGraph& graph_;
  Mode mode_;
  double delta_;
  dynamics::Machine machine_;
  IdVector<SourceId, float> source_costs_;
  IdVector<QuantityId, double> least_cost_per_unit_;

  IdVector<NodeId, NodeState> blank_;
  IdVector<NodeId, NodeState> nodes_;
  IdVector<NodeId, Support> supports_;
  IdVector<QuantityId, QuantityState> quantities_;
  std::vector<std::uint64_t> heap_;  ///< A cost above a node, so that one comparison orders them.
  std::vector<NodeId> satisfied_;

  std::uint32_t traces_ = 0;
  IdVector<NodeId, std::uint32_t> node_traced_;
  IdVector<QuantityId, std::uint32_t> quantity_traced_;
  IdVector<SourceId, Use> uses_;
  std::vector<SourceId> used_;
  std::vector<NodeId> to_trace_;
  bool needs_waiting_ = false;
};

}  // namespace skua::heuristics
