#pragma once

#include <array>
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
  double estimate(dynamics::StateView state, const Path* path = nullptr) {
    return estimate(graph_.goal, state, path);
  }
  /// The same for another subgoal than the goal.
  double estimate(NodeId subgoal, dynamics::StateView state, const Path* path = nullptr);
  /// With a path, each subgoal also gets the time at which it is reached, and no action is used outside its
  /// windows. That time, at `cost_per_time`, is then part of its cost.
  void weigh(const IdVector<ground::ActionId, float>& action_costs, float cost_per_time,
             float cost_per_price = 0);
  /// Prices each action, and each step of each process, at what it adds to the metric.
  void weigh_by_metric();
  double goal_time() const { return times_[graph_.goal]; }

  /// h_mrp: traces a relaxed plan back from the goal of the last estimate, in which each action counts as
  /// often as any one subgoal needs it. The functions below describe that plan.
  double trace_plan() { return trace_plan(graph_.goal); }
  /// The same for one subgoal.
  double trace_plan(NodeId subgoal);
  /// Whether the action brings some subgoal of the plan nearer.
  bool is_helpful(ground::ActionId action);
  /// The fewest times that a subgoal needs the action; 0 if it is not in the plan.
  double repeats(ground::ActionId action) const { return uses_[static_cast<SourceId>(action)].fewest; }
  /// Each subgoal of the plan that an achiever reaches, with that achiever.
  const std::vector<std::pair<NodeId, AchieverId>>& supported() const { return supported_; }
  float cost_of(NodeId node) const { return nodes_[node].cost; }
  /// For a subgoal that is not yet true.
  AchieverId achiever_of(NodeId node) const { return AchieverId{supports_[node].from}; }
  NodeId cheapest_child_of(NodeId any) const { return NodeId{supports_[any].from}; }
  Work work_on_terms() const { return machine_.work(); }
  double most_repeats(SourceId source) const { return uses_[source].most; }
  /// What its conditional effects cost, as they do where it pays for a preference.
  double plan_penalty() const { return penalty_; }
  /// The number of actions.
  double plan_length() const;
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
    double flow;           ///< What the processes that are running now add up to.
    float best_price = 0;  ///< Of one taking of that change.
  };
  struct Use {
    float most = 0;
    float fewest = 0;
  };
  /// Most conjunctions come too late to improve anything, which this shows without a look at the graph.
  struct Cutoff {
    std::array<NodeId, 3> targets;  ///< One of them must cost more than the conjunction and `least_cost`.
    float least_cost;
  };

  /// After the graph's nodes come one for each quantity, which is unreached while a threshold is unmet, and
  /// one that always is.
  NodeId stand_in_for(QuantityId quantity) const {
    return static_cast<NodeId>(graph_.nodes.size() + index(quantity));
  }
  void prepare_admissible();
  Cutoff cutoff_of(const SubgoalGraph::Subgoal& node) const;
  void start();
  void reach(NodeId node);
  void count_down(std::span<const NodeId> conjunctions, float cost, float time);
  void enable(const SubgoalGraph::Subgoal& node, float cost);
  void offer(NodeId node, float cost, Support support) {
    if (cost < nodes_[node].cost) improve(node, cost, support);
  }
  void improve(NodeId node, float cost, Support support);
  std::uint64_t take_cheapest();
  void apply(AchieverId id, float cost);
  bool delay(const SubgoalGraph::Achiever& achiever, float& cost);
  void apply_net_effect(AchieverId id, const SubgoalGraph::NetEffect& change, float cost);
  double amount_of(const SubgoalGraph::NetEffect& change);
  void trace(NodeId node);

  const SubgoalGraph& graph_;
  Mode mode_;
  double delta_;
  double cost_unit_ = 0;
  dynamics::Machine machine_;
  IdVector<SourceId, float> source_costs_;
  IdVector<QuantityId, double> least_cost_per_unit_;

  IdVector<NodeId, NodeState> blank_;
  IdVector<NodeId, NodeState> nodes_;
  IdVector<NodeId, Support> supports_;
  IdVector<QuantityId, QuantityState> quantities_;
  std::vector<std::uint64_t> heap_;  ///< A cost in the high bits and a node in the low, to sort by cost.
  std::vector<NodeId> satisfied_;
  IdVector<NodeId, Cutoff> cutoffs_;  ///< Empty until the first estimate with the present weights.
  std::vector<NodeId> completed_;     ///< A stack of conjunctions whose parts have all been reached.
  std::size_t completed_count_ = 0;

  const Path* path_ = nullptr;
  float cost_per_time_ = 0;
  float cost_per_price_ = 0;  ///< For the prices of conditional effects.
  IdVector<NodeId, float> times_;
  float offered_time_ = 0;  ///< That of whatever is making offers.

  std::uint32_t traces_ = 0;
  std::vector<std::pair<NodeId, AchieverId>> supported_;
  IdVector<NodeId, std::uint32_t> node_traced_;
  IdVector<QuantityId, std::uint32_t> quantity_traced_;
  IdVector<SourceId, Use> uses_;
  std::vector<SourceId> used_;
  std::vector<NodeId> to_trace_;
  double penalty_ = 0;
  bool needs_waiting_ = false;
};

}  // namespace skua::heuristics
