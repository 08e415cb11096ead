#pragma once

// Compares states of one time, for a search that sweeps forwards. It follows the relaxed plan, and adds up
// how long its flows still need at their true rates, with more weight on what has a deadline.

#include <memory>
#include <vector>

#include "planner/heuristics/gauges.h"
#include "planner/heuristics/subgoaling.h"

namespace skua::heuristics {

/// How the parts of an outlook are weighed. No one taste suits every task.
struct Taste {
  double unit_of_time = 1;
  /// From 0 to 1: how far the present rates are trusted to last.
  double trust = 0;
  /// Waits count by their logarithm, which favours finishing one thing over advancing many.
  bool is_concave = true;
  /// The power of its slack by which a wait with a deadline is divided.
  double urgency = 1;
  /// With a seed, the parts of the goal get random weights, which decide their order.
  std::uint64_t seed = 0;
};

class Outlook {
 public:
  struct View {
    double effort = 0;            ///< kDeadEnd if the goal is out of reach.
    double cost = 0;              ///< What the relaxed plan's actions would add to the metric now.
    double time_left = kDeadEnd;  ///< Until the first of its deadlines.
    double longest_wait = 0;      ///< For a flow or a clock.
  };

  explicit Outlook(const Context& context);

  void set_taste(const Taste& taste);
  View look(dynamics::StateView state);
  /// Between two calls, views can be compared.
  void calibrate() { gauges_.calibrate(); }
  Work work() const { return work_ + gauges_.work; }

 private:
  /// When a subgoal that holds now stops holding for good.
  struct Expiry {
    double time = kDeadEnd;               ///< By a timed effect.
    std::optional<NodeId> clock_limit{};  ///< By a clock that passes this threshold.
  };
  /// What a subgoal inherits from those that need it.
  struct Need {
    NodeId node;
    double weight;
    double time_left;
  };

  void find_expiries();
  void compile_costs();
  double time_left_for(NodeId node);
  void visit(Need need);
  void visit_conjunction(const Need& need);
  std::optional<AchieverId> resetter_among(std::span<const NodeId> parts, NodeId threshold) const;
  void add_source(SourceId source, double repeats, double weight);
  void add_wait(double wait, const Need& need);

  std::shared_ptr<const SubgoalGraph> graph_;
  Subgoaling subgoaling_;
  Gauges gauges_;
  IdVector<NodeId, Expiry> expiries_;
  ground::Formulas formulas_;
  std::unique_ptr<dynamics::Code> code_;
  std::optional<dynamics::Machine> machine_;
  IdVector<SourceId, std::optional<dynamics::Term>> costs_;

  Taste taste_;
  std::vector<std::pair<double, NodeId>>
      agenda_;  ///< The parts of the goal with their weights, lightest first.

  View view_;
  double now_ = 0;
  std::uint32_t looks_ = 0;
  IdVector<NodeId, std::uint32_t> node_seen_;
  IdVector<SourceId, std::uint32_t> source_seen_;
  std::vector<Need> needs_;
  Work work_ = 0;
};

}  // namespace skua::heuristics
