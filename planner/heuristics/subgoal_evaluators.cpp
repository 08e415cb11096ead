#include "planner/heuristics/subgoal_evaluators.h"

#include "planner/heuristics/subgoaling.h"

namespace skua::heuristics {
namespace {

/// The costs of the subgoals in the latest state, worked out once however many evaluators ask.
template <Subgoaling::Mode kMode>
class SubgoalCosts {
 public:
  explicit SubgoalCosts(const Context& context)
      : graph(context.search_cache->get<SubgoalGraph>(context.task, context.budget)),
        subgoaling(*graph, kMode, context.delta) {}

  double of_goal(const Node& node) {
    if (node.serial == 0 || node.serial != serial_) cost_ = subgoaling.estimate(node.state);
    serial_ = node.serial;
    return cost_;
  }

  std::shared_ptr<const SubgoalGraph> graph;
  Subgoaling subgoaling;

 private:
  std::uint64_t serial_ = 0;
  double cost_ = 0;
};

template <Subgoaling::Mode kMode>
class GoalCost : public Evaluator {
 public:
  explicit GoalCost(const Context& context)
      : costs(context.thread_cache->get<SubgoalCosts<kMode>>(context)) {}

  double estimate(const Node& node) override { return costs->of_goal(node); }
  std::size_t work() const override {
    return costs->graph->nodes.size() + costs->graph->achievers.size() + costs->graph->net_effects.size();
  }

 protected:
  std::shared_ptr<SubgoalCosts<kMode>> costs;
};

class RelaxedPlan final : public GoalCost<Subgoaling::Mode::additive> {
 public:
  using GoalCost::GoalCost;

  double estimate(const Node& node) override {
    return costs->of_goal(node) < kDeadEnd ? costs->subgoaling.trace_plan() : kDeadEnd;
  }

  void prefer(std::vector<Candidate>& moves) override {
    Subgoaling& plan = costs->subgoaling;
    given_.swap(moves);
    moves.clear();
    for (const auto& [move, is_preferred] : given_) {
      const std::optional<ground::ActionId> action = dynamics::action_of(move);
      // Where the relaxed plan needs an action many times over, one move does them all.
      const double repeats = action ? std::min<double>(plan.repeats(*action), dynamics::kMaxRepeats) : 0;
      if (repeats > 1)
        moves.push_back({dynamics::move_of(*action, static_cast<std::uint32_t>(repeats)), true});
      moves.push_back({move, is_preferred || (action ? plan.is_helpful(*action) : plan.needs_waiting())});
    }
  }

 private:
  std::vector<Candidate> given_;
};

/// The relaxed plan that is cheapest by the metric, and its cost. The time that it waits has its price too.
class PricedPlan final : public Evaluator {
 public:
  explicit PricedPlan(const Context& context)
      : graph_(context.search_cache->get<SubgoalGraph>(context.task, context.budget)),
        subgoaling_(*graph_, Subgoaling::Mode::additive, context.delta) {
    subgoaling_.weigh_by_metric();
  }

  double estimate(const Node& node) override {
    return subgoaling_.estimate(node.state) < kDeadEnd ? subgoaling_.trace_plan() : kDeadEnd;
  }
  std::size_t work() const override {
    return graph_->nodes.size() + graph_->achievers.size() + graph_->net_effects.size();
  }

 private:
  std::shared_ptr<const SubgoalGraph> graph_;
  Subgoaling subgoaling_;
};

}  // namespace

EvaluatorSpec priced_plan() {
  return {.name = "priced-plan", .make = make<PricedPlan>};
}

EvaluatorSpec hadd() {
  return {.name = "hadd", .make = make<GoalCost<Subgoaling::Mode::additive>>, .counts_steps = true};
}

EvaluatorSpec hmrp() {
  return {.name = "hmrp", .make = make<RelaxedPlan>};
}

EvaluatorSpec hmax() {
  return {.name = "hmax", .make = make<GoalCost<Subgoaling::Mode::admissible>>, .is_admissible = true};
}

}  // namespace skua::heuristics
