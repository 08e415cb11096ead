#pragma once

// LM-cut (Helmert and Domshlak, 2009) in its numeric form (Kuroiwa and others, 2022).
//
// An edge to a threshold must be taken several times: the deficit over the step's greatest gain. Every plan
// brings a first node of the goal zone about by steps of the cut, so their counts, each divided by its times,
// add up to at least 1. All the rules of a step share its cost, which keeps conditional effects admissible.

#include <queue>

#include "planner/optimal/relaxed_graph.h"

namespace skua::optimal {

class LandmarkCut {
 public:
  /// Its work, now and later, is added to `work`.
  LandmarkCut(const StepTask& task, const Budget& budget, Work& work);

  /// Never more than the cost that is left, and infinite for a dead end. After `most_work` it settles for the
  /// cuts so far.
  double estimate(StateView state, Work most_work = SIZE_MAX);

 private:
  using Node = RelaxedGraph::Node;
  using Rule = RelaxedGraph::Rule;
  using Edge = RelaxedGraph::Edge;

  struct Support {
    double height;  ///< The h_max of its dearest condition.
    Node dearest;
    std::uint32_t unmet;
  };

  void begin(StateView state);
  void weigh(const RelaxedGraph::Target& target, double value);
  void lower(Node node, double height);
  void fire(Rule rule);
  void reach(Node node);
  void reconsider(Node node);
  /// Takes the nodes whose heights have fallen, the lowest first.
  template <class Visit>
  void drain(const Visit& visit);
  void find_cut();
  /// Takes the cut's worth from the costs of its steps, and returns it.
  double pay_for_cut();

  const StepTask& task_;
  Work& work_;
  BudgetPoller poller_;
  RelaxedGraph graph_;
  IdVector<ActionId, double> full_costs_, costs_, least_times_;
  IdVector<Rule, Support> blank_supports_, supports_;
  IdVector<Node, double> heights_;
  IdVector<Edge, double> times_;  ///< Infinite if the step cannot help from this state.
  IdVector<Node, std::uint64_t> zoned_in_;
  std::uint64_t round_ = 0;
  std::size_t visits_ = 0;
  std::priority_queue<std::pair<double, Node>, std::vector<std::pair<double, Node>>, std::greater<>> queue_;
  double level_ = 0;
  std::vector<Node> on_level_;  ///< The nodes of that height, which need no sorting.
  std::vector<Node> zone_;
  std::vector<Edge> cut_;
  std::vector<ActionId> payers_;
};

}  // namespace skua::optimal
