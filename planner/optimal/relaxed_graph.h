#pragma once

// A task with its deletes ignored, and with each numeric condition as one more fact that steps work towards.

#include "planner/optimal/step_task.h"

namespace skua::optimal {

struct RelaxedGraph {
  /// A literal, a threshold or a disjunction.
  enum class Node : std::uint32_t {};
  /// A step, one of its conditional effects, an axiom or one side of a disjunction.
  enum class Rule : std::uint32_t {};
  enum class Edge : std::uint32_t {};

  static constexpr Node kAlways{0};
  static constexpr Node kGoal{1};

  struct Link {
    Rule rule;
    Node node;
  };
  struct Progress {
    Edge edge;
    Gain gain;
  };
  struct Target {
    Node node;
    Threshold threshold;
    std::vector<Progress> edges{};
  };

  /// It leaves out the steps that are useless by now. Its work is added to `work`.
  RelaxedGraph(const StepTask& task, const Budget& budget, Work& work);

  std::size_t node_count = 2;
  std::vector<std::pair<Literal, Node>> literals;
  std::vector<Target> targets;
  /// The step that pays for a rule. For a rule that is free, it is one past the last.
  IdVector<Rule, ActionId> payers;
  IdVector<Edge, Link> edges;
  Lists<Rule, Node> conditions;  ///< No rule has none.
  Lists<Node, Rule> readers;
  Lists<Rule, Edge> edges_from;
  Lists<Node, Edge> edges_to;
  Lists<ActionId, Rule> rules_of;
};

}  // namespace skua::optimal
