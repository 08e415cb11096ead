#pragma once

// Lookahead, as in YAHSP (Vidal, ICAPS 2004): a relaxed plan is often nearly a real one, so carrying it out
// reaches a far state for the price of one estimate.

#include "planner/heuristics/subgoaling.h"

namespace skua::heuristics {

class PlanWalk {
 public:
  explicit PlanWalk(const SubgoalGraph& graph);

  /// Takes the actions of the plan that `relaxation` has traced, those first that spoil no other. When none
  /// can be taken, it replaces one by another action that reaches the same subgoal.
  void run(const Subgoaling& relaxation, Walker& walker);
  /// Traces and carries out a plan for one part of the goal at a time, the cheapest first. It passes over
  /// those whose plans rely on what an earlier one has undone, so an agent finishes one job before it is
  /// given the next.
  void run_by_goal(Subgoaling& relaxation, Walker& walker);

 private:
  struct Item {
    ground::ActionId action;
    float cost;  ///< Of its precondition.
    double repeats;
    std::vector<NodeId> subgoals;
    bool is_ready = false;
  };

  void gather(const Subgoaling& relaxation);
  void take_items(const Subgoaling& relaxation, Walker& walker);
  bool is_intact(const Subgoaling& relaxation);
  bool holds(NodeId node);
  bool is_useful(const Item& item);
  void count_needs(const Item& item, std::vector<int>& counts, int change) const;
  std::pair<int, int> harm_of(const Item& item);
  bool take(ground::ActionId action, Walker& walker);
  bool take(Item& item, Walker& walker);
  bool take_ready(Walker& walker);
  bool repair(const Subgoaling& relaxation, Walker& walker);

  const SubgoalGraph& graph_;
  const ground::Task& task_;
  dynamics::Machine machine_;
  dynamics::Machine terms_;  ///< The graph's terms have their own code.
  IdVector<NodeId, std::optional<SubgoalGraph::Literal>> literals_;
  IdVector<NodeId, std::vector<ground::ActionId>> adders_;
  std::vector<Item> items_;
  /// For each fact, how many of the items need it, and how many of those are ready.
  std::vector<int> needs_;
  std::vector<int> ready_needs_;
};

}  // namespace skua::heuristics
