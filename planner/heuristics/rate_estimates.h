#pragma once

// How long a quantity of the relaxation will take to reach a level. The subgoaling heuristics price a rate
// that varies as if it were constant. Here it is read in the state, beside the fastest that has been seen.

#include <vector>

#include "planner/heuristics/subgoal_graph.h"
#include "support/work.h"

namespace skua::heuristics {

class RateEstimates {
 public:
  explicit RateEstimates(const SubgoalGraph& graph);

  /// Sets the state in which the functions below read. Returns a hash of its facts and of the thresholds that
  /// it meets.
  std::uint64_t load(dynamics::StateView state);
  /// `sign * term`.
  double value_of(QuantityId quantity) const { return motions_[quantity].value; }
  /// The time until `threshold` holds, once the process of `achiever` runs. With a `trust` of 1 the present
  /// rate is taken to last, and with 0 the fastest that has been seen.
  double wait_for(NodeId threshold, AchieverId achiever, double trust);
  /// The same from just after `resetter` has set the quantity back. It is 0 if no process moves the quantity.
  double wait_after(AchieverId resetter, NodeId threshold, double trust);
  double level_of(NodeId threshold) const { return levels_[threshold]; }
  /// The rate of a quantity that is a clock: nothing but time changes it, and always upwards. Otherwise 0.
  double clock_rate(QuantityId quantity) const { return motions_[quantity].clock_rate; }
  /// Takes in the rates seen since the last call. Between two calls, waits can be compared.
  void calibrate();

  Work work() const { return work_ + machine_.work() + after_reset_.work() + dynamics_.work(); }

 private:
  struct Motion {
    std::vector<ground::FluentId> fluents;
    std::vector<double> slopes;  ///< Along each fluent.
    bool is_linear = false;
    double clock_rate = 0;
    double value = 0;
    std::vector<const SubgoalGraph::NetEffect*> flows;
    // Speeds are of the state towards the level, so that a squared distance counts as a distance.
    double usual_speed = 0;
    double fastest_speed = 0;
  };

  void find_clocks();
  double value_in(dynamics::Machine& machine, QuantityId quantity) const;
  double rate_by(dynamics::Machine& machine, const SubgoalGraph::NetEffect& flow) const;
  /// The length of the gradient.
  double measure_slopes(dynamics::Machine& machine, QuantityId quantity);
  double wait_at(QuantityId quantity, double distance, double speed, double trust);

  const SubgoalGraph& graph_;
  dynamics::Machine machine_;
  dynamics::Machine after_reset_;
  dynamics::Machine dynamics_;
  IdVector<QuantityId, Motion> motions_;
  IdVector<NodeId, double> levels_;
  std::vector<double> rates_;  ///< Of each word of the state.
  Work work_ = 0;
};

}  // namespace skua::heuristics
