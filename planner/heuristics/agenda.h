#pragma once

// A relaxed plan as a list of what is still to be done and waited for, with the deadlines. It changes little
// while facts and thresholds stay as they are, so one agenda serves many states.

#include <optional>
#include <span>
#include <vector>

#include "planner/heuristics/rate_estimates.h"
#include "planner/heuristics/subgoaling.h"

namespace skua::heuristics {

struct Agenda {
  /// A flow must bring a quantity to a threshold.
  struct Wait {
    NodeId threshold;
    AchieverId achiever;
    bool follows_reset;  ///< The achiever is not the flow, but what will first set the quantity back.
    double weight;
    double deadline;
  };

  bool is_dead_end = false;
  std::vector<Wait> waits;
  std::vector<SourceId> operators;
  double weighted_operators = 0;
  double not_before = 0;  ///< When the last of the clocks that it waits for is up.
};

class AgendaMaker {
 public:
  /// The rate estimates must always hold the state for which an agenda is asked.
  AgendaMaker(const SubgoalGraph& graph, const RateEstimates& rate_estimates, double delta);

  /// With a seed other than 0, the parts of the goal get random weights, which decide their order.
  void weigh_goals(std::uint64_t seed);
  Agenda make(dynamics::StateView state, double now);
  Work work() const { return work_ + subgoaling_.work_on_terms(); }

 private:
  /// When a subgoal that holds now stops holding for good.
  struct Expiry {
    double time = kDeadEnd;               ///< By a timed effect.
    std::optional<NodeId> clock_limit{};  ///< By a clock that passes this threshold.
  };
  /// A subgoal, with what it inherits from those that need it.
  struct Need {
    NodeId node;
    double weight;
    double deadline;
  };

  void find_expiries();
  /// When a clock passes the threshold, whichever way.
  double time_of(NodeId threshold) const;
  double deadline_of(NodeId node) const;
  void visit(Need need);
  void visit_conjunction(const Need& need);
  std::optional<AchieverId> resetter_among(std::span<const NodeId> facts, NodeId threshold) const;

  const SubgoalGraph& graph_;
  const RateEstimates& rate_estimates_;
  Subgoaling subgoaling_;
  IdVector<NodeId, Expiry> expiries_;
  std::vector<std::pair<double, NodeId>> goals_;  ///< With their weights, the lightest first.

  Agenda agenda_;
  double now_ = 0;
  std::uint32_t made_ = 0;
  IdVector<NodeId, std::uint32_t> node_seen_;
  IdVector<SourceId, std::uint32_t> source_seen_;
  std::vector<Need> needs_;
  Work work_ = 0;
};

}  // namespace skua::heuristics
