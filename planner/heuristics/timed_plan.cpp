#include "planner/heuristics/timed_plan.h"

#include <fmt/format.h>

#include "planner/heuristics/cost_model.h"
#include "planner/heuristics/plan_walk.h"
#include "support/random.h"

namespace skua::heuristics {
namespace {

class TimedPlan final : public Evaluator {
 public:
  TimedPlan(const Context& context, PlanWeights weights)
      : task_(context.ground),
        graph_(context.search_cache->get<SubgoalGraph>(context.task, context.budget)),
        relaxation_(*graph_, Subgoaling::Mode::additive, context.delta),
        walk_(*graph_),
        costs_(task_),
        has_deadlines_(std::ranges::any_of(task_.windows,
                                           [](const std::vector<ground::Window>& windows) {
                                             return !windows.empty() && std::isfinite(windows.back().closes);
                                           })),
        weights_(weights) {}

  double estimate(const Node& node) override {
    if (efforts_.empty()) measure_actions(node.path);
    const Path* path = weights_.time > 0 || has_deadlines_ ? node.path : nullptr;
    is_hopeless_ = relaxation_.estimate(node.state, path) == kDeadEnd;
    if (is_hopeless_) return has_deadlines_ ? kHopeless : kDeadEnd;
    relaxation_.trace_plan();
    return relaxation_.plan_length() + relaxation_.plan_penalty();
  }

  void prefer(std::vector<Candidate>& moves) override {
    for (Candidate& candidate : moves) {
      const std::optional<ground::ActionId> action = dynamics::action_of(candidate.move);
      candidate.is_preferred |= !is_hopeless_ && action && relaxation_.is_helpful(*action);
    }
  }

  void look_ahead(Walker& walker) override {
    if (is_hopeless_) return;
    weights_.goes_by_goal ? walk_.run_by_goal(relaxation_, walker) : walk_.run(relaxation_, walker);
  }

  std::size_t approach(ground::ActionId action, Walker& walker) override {
    const std::vector<AchieverId>& parts = graph_->sources[static_cast<SourceId>(action)].achievers;
    if (parts.empty()) return 0;
    const NodeId condition = graph_->achievers[parts.front()].condition;
    if (!cheapest_) {
      // Steps count only a little, and nothing is left to chance.
      constexpr double kPriceOfStep = 0.05;
      IdVector<ground::ActionId, float> prices;
      for (const float effort : efforts_) prices.add(static_cast<float>(kPriceOfStep + effort / typical_));
      cheapest_.emplace(*graph_, Subgoaling::Mode::additive, 1).weigh(prices, 0);
    }
    if (cheapest_->estimate(condition, walker.state()) < kDeadEnd) {
      cheapest_->trace_plan(condition);
      walk_.run(*cheapest_, walker);
    }
    return work() / 4;
  }

  void vary(std::uint64_t seed) override {
    random_ = Random(seed);
    // Each range is wide, since tasks differ in what pays; plan quality changes little with their bounds.
    weights_.time = std::exp(random_.between(-2, 2));
    weights_.effort = std::exp(random_.between(-2, 1.5));
    weights_.noise = random_.between(0, 0.5);
    weights_.goes_by_goal = random_.chance(0.35);
    if (!efforts_.empty()) apply_weights();
  }

  std::size_t work() const override {
    return 2 * (graph_->nodes.size() + std::max(graph_->achievers.size(), graph_->net_effects.size() / 2));
  }

 private:
  void measure_actions(const Path* path) {
    double total = 0;
    for (const ground::ActionId action : task_.actions.ids()) {
      const Path::Times times = path != nullptr ? path->preview(action, 0) : Path::Times{};
      const double duration = std::isfinite(times.end) ? times.end - times.start : 0;
      const double price = task_.cost ? std::max(0.0, costs_.least_of(action)) : 0;
      efforts_.add(static_cast<float>(duration * per_time() + price));
      total += efforts_[action];
    }
    typical_ = total > 0 ? total / static_cast<double>(task_.actions.size()) : 1;
    const double of_conditions = graph_->typical_price();
    price_of_step_ =
        total > 0 ? std::max(typical_, of_conditions / 4) : (of_conditions > 0 ? of_conditions : 1);
    apply_weights();
  }

  /// Even where the metric leaves time out, a sooner plan is better if all else is equal.
  double per_time() const { return costs_.least_per_time() > 0 ? costs_.least_per_time() : 1e-3; }

  void apply_weights() {
    IdVector<ground::ActionId, float> prices;
    for (const float effort : efforts_) {
      const double noise = weights_.noise > 0 ? random_.between(0, weights_.noise) : 0;
      prices.add(static_cast<float>((1 + weights_.effort * effort / typical_) * (1 + noise)));
    }
    // Chance decides how much the preferences are worth, so that restarts try for different sets of them.
    const double zeal =
        weights_.noise > 0 && graph_->typical_price() > 0 ? std::exp(random_.between(-2, 1)) : 1;
    relaxation_.weigh(prices, static_cast<float>(weights_.time * per_time() / typical_),
                      static_cast<float>(zeal * (1 + weights_.effort) / price_of_step_));
  }

  const ground::Task& task_;
  std::shared_ptr<const SubgoalGraph> graph_;
  Subgoaling relaxation_;
  std::optional<Subgoaling> cheapest_;  ///< For approaching an action.
  PlanWalk walk_;
  CostModel costs_;
  bool has_deadlines_;
  bool is_hopeless_ = false;
  IdVector<ground::ActionId, float> efforts_;  ///< The price of each action, with that of its duration.
  double typical_ = 1;
  double price_of_step_ = 1;
  PlanWeights weights_;
  Random random_{0};
};

}  // namespace

EvaluatorSpec timed_plan(PlanWeights weights) {
  std::string setting = fmt::format("time weighed by {} and effort by {}", weights.time, weights.effort);
  if (weights.noise > 0) setting += ", with noise";
  if (weights.goes_by_goal) setting += ", one goal at a time";
  return {.name = "timed-plan",
          .make = [weights](const Context& context) { return std::make_unique<TimedPlan>(context, weights); },
          .setting = std::move(setting)};
}

}  // namespace skua::heuristics
