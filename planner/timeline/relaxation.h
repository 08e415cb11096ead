#pragma once

#include "planner/timeline/influences.h"
#include "planner/timeline/schedule.h"

namespace skua::timeline {

/// How the relaxation prices a step, beyond what the metric charges.
struct Weights {
  double time = 0.1;    ///< For each unit of the time at which it ends, in usual prices.
  double effort = 0.1;  ///< The same for its duration.
  double bulk = 0;      ///< What speaks for taking a long step before a short one, which is easier to fit in.
  double lateness = 0;  ///< Where a switch is first tried, between its earliest time and that of the need.
  bool is_just_in_time = false;  ///< A process is started late even where nothing is seen to be gained by it.
  bool pulls = false;  ///< A supplier is sized by the need, and not by what is there for it to draw on.
  bool draws_rates =
      false;         ///< A rate or a speed is first tried at a random value, and not at the usual one.
  double noise = 0;  ///< By what share the prices of objects differ at random.
  std::uint64_t seed = 0;
  std::vector<pddl::ObjectId> shunned{};  ///< Steps with these objects are a last resort.
  std::vector<RuleId> banned{};
  /// If set, what a step of each action costs in place of the metric, in usual steps.
  const IdVector<ActionId, double>* prices = nullptr;
};

/// The cheapest way to each literal that the schedule lacks, with deletes ignored. It knows when each step
/// could start, so it prefers idle agents and sees a window close. It looks only at what bears on its
/// targets.
class Relaxation {
 public:
  struct Label {
    double price = HUGE_VAL;  ///< The cost, with that of the time.
    double cost = 0;
    double time = 0;
    double length = 0;           ///< Of the longest chain of steps.
    double deadline = HUGE_VAL;  ///< For the start of that chain.
    double bulk = 0;             ///< The duration of the last step.
    RuleId rule{};
    bool is_only_connectors = true;
  };

  Relaxation(Schedule& schedule, Suppliers& suppliers);

  /// Labels what these rules need. `taken` are literals to be taken as provided, and `refused` as lacking.
  void explore(std::span<const RuleId> targets, const Weights& weights, std::span<const Literal> taken = {},
               std::span<const Literal> refused = {});
  /// For a target or a supporter. Its price is infinite if it cannot be reached in time.
  Label label_of(RuleId id, double price_to_beat = HUGE_VAL);
  /// Null if the literal is provided.
  const Label* supporter_of(Literal literal) const {
    return nodes_[literal].is_lacking ? &nodes_[literal].label : nullptr;
  }

 private:
  struct Node {
    std::size_t visit = 0;
    bool is_lacking = false;
    bool is_settled = false;
    bool is_target = false;
    bool is_expanded = false;
    Label label{};
    std::vector<RuleId> waiting{};
  };
  struct RuleState {
    std::size_t visit = 0;
    std::size_t lacking = 0;
  };

  Node& visit(Literal literal);
  void expand(Literal literal, std::vector<Literal>& open, std::vector<RuleId>& ready);
  void relax(RuleId id);
  double own_cost(RuleId id) const;
  double shortfall_cost(RuleId id, double start);

  Schedule& schedule_;
  Suppliers& suppliers_;
  const Task& task_;
  const Weights* weights_ = nullptr;
  std::size_t visit_ = 0;
  IdVector<Literal, Node> nodes_;
  IdVector<RuleId, RuleState> rules_;
  std::vector<std::pair<double, Literal>> heap_;
  std::vector<double> lowest_;
};

}  // namespace skua::timeline
