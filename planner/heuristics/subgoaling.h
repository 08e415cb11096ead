#pragma once

#include <memory>
#include <vector>

#include "planner/heuristics/heuristic.h"
#include "planner/heuristics/subgoal_graph.h"

namespace skua::heuristics {

/// One thread's evaluator of a subgoal graph.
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
  struct SideState {
    double value;
    std::uint32_t unmet;
    float best_cost;  ///< Of the strongest push so far, which makes weaker and dearer ones pointless.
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
  void push_side(AchieverId id, const SubgoalGraph::Push& push, float cost);
  double amount_of(const SubgoalGraph::Push& push);
  void trace(NodeId node);

  const SubgoalGraph& graph_;
  Mode mode_;
  double delta_;
  dynamics::Machine machine_;
  IdVector<SourceId, float> source_costs_;
  IdVector<SideId, double> least_cost_per_unit_;

  IdVector<NodeId, NodeState> blank_;
  IdVector<NodeId, NodeState> nodes_;
  IdVector<NodeId, Support> supports_;
  IdVector<SideId, SideState> sides_;
  std::vector<std::uint64_t> heap_;  ///< A cost above a node, so that one comparison orders them.
  std::vector<NodeId> satisfied_;

  std::uint32_t traces_ = 0;
  IdVector<NodeId, std::uint32_t> node_traced_;
  IdVector<SideId, std::uint32_t> side_traced_;
  IdVector<SourceId, Use> uses_;
  std::vector<SourceId> used_;
  std::vector<NodeId> to_trace_;
  bool needs_waiting_ = false;
};

std::unique_ptr<Heuristic> make_hadd(const Context& context);
std::unique_ptr<Heuristic> make_hmrp(const Context& context);
/// Admissible. It is zero, apart from dead ends, if the metric may fall.
std::unique_ptr<Heuristic> make_hmax(const Context& context);

}  // namespace skua::heuristics
