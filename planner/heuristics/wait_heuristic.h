#pragma once

// Compares states of one time, for a search that sweeps forwards. It follows the relaxed plan, and adds up
// how long its flows still need at their true rates, with more weight on what has a deadline.

#include <memory>
#include <unordered_map>

#include "planner/heuristics/agenda.h"

namespace skua::heuristics {

/// How the parts of an estimate are weighed. No one weighting suits every task.
struct Weighting {
  double unit_of_time = 1;
  /// From 0 to 1: how far the present rates are trusted to last.
  double trust = 0;
  /// How a wait counts as it gets longer. The flatter that is, the more it pays to finish one thing rather
  /// than advance many.
  enum class Shape : std::uint8_t { linear, logarithmic, saturating };
  Shape shape = Shape::logarithmic;
  /// The power of its slack, up to 2, by which a wait with a deadline is divided.
  int urgency = 1;
  /// With a seed, the parts of the goal get random weights, which decide their order.
  std::uint64_t seed = 0;
  bool operator==(const Weighting&) const = default;
};

class WaitHeuristic {
 public:
  struct View {
    double effort = 0;            ///< kDeadEnd if the goal is out of reach.
    double cost = 0;              ///< What the relaxed plan's actions would add to the metric now.
    double time_left = kDeadEnd;  ///< Until the first of its deadlines.
    double longest_wait = 0;      ///< For a flow or a clock.
    std::size_t operators = 0;
  };

  explicit WaitHeuristic(const Context& context);

  void set_weighting(const Weighting& weighting);
  View look(dynamics::StateView state);
  /// Between two calls, views can be compared.
  void calibrate() { rate_estimates_.calibrate(); }
  Work work() const { return work_ + rate_estimates_.work() + agenda_maker_.work(); }

 private:
  void compile_costs();
  const Agenda& agenda_for(dynamics::StateView state, double now);
  void add_wait(const Agenda::Wait& wait, double now, View& view);

  std::shared_ptr<const SubgoalGraph> graph_;
  RateEstimates rate_estimates_;
  AgendaMaker agenda_maker_;
  std::unordered_map<std::uint64_t, Agenda> agendas_;
  ground::Formulas formulas_;
  std::unique_ptr<dynamics::Code> code_;
  std::optional<dynamics::Machine> machine_;
  IdVector<SourceId, std::optional<dynamics::Term>> costs_;
  Weighting weighting_;
  Work work_ = 0;
};

}  // namespace skua::heuristics
