// The subsolvers that change the sequence of a plan's moves, and leave its times to the transition system.

#include <algorithm>

#include "planner/ground/plan_actions.h"
#include "planner/search/reinsertion.h"
#include "planner/search/stored_plan.h"
#include "planner/subsolvers/subsolvers.h"

namespace skua::solver {
namespace {

using dynamics::Move;

/// The moves of a plan that was found elsewhere, as far as the cursor can make them.
std::vector<Move> moves_of(const pddl::Plan& plan, const ground::Task& task, search::Cursor& cursor) {
  const ground::PlanActions actions(task, plan);
  const auto length_of = [&](ground::ActionId action) {
    const ground::Operator& op = task.actions[action];
    const auto shortest = op.timing ? task.timing_of(op).shortest : std::nullopt;
    return shortest ? task.formulas.constant_value(*shortest) : std::nullopt;
  };
  // Each is a time, and the actions of which any one will do. Timed effects and ends go first in an instant.
  std::vector<std::pair<double, std::vector<ground::ActionId>>> pending;
  for (const ground::ActionId timed : actions.timed) {
    if (length_of(timed) <= plan.end_time) pending.push_back({length_of(timed).value_or(0), {timed}});
  }
  for (std::size_t i = 0; i < plan.steps.size(); ++i)
    pending.emplace_back(pddl::round_time(plan.steps[i].time + plan.steps[i].duration.value_or(0)),
                         actions.steps[i].ends);
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    std::vector<ground::ActionId>& starts =
        pending.emplace_back(plan.steps[i].time, actions.steps[i].starts).second;
    std::ranges::stable_partition(starts, [&](auto id) { return length_of(id) == plan.steps[i].duration; });
  }
  std::erase_if(pending, [](const auto& each) { return each.second.empty(); });
  std::ranges::stable_sort(pending, {}, [](const auto& each) { return each.first; });

  std::vector<Move> moves;
  const auto take = [&](ground::ActionId action) {
    const bool is_taken = cursor.step(dynamics::move_of(action));
    if (is_taken) moves.push_back(dynamics::move_of(action));
    return is_taken;
  };
  cursor.go_to(search::kInitialState, std::nullopt);
  while (true) {
    for (const ground::ActionId noting : actions.noting) take(noting);
    // A whole action may need what one that starts later gives it.
    const auto taken = std::ranges::find_if(
        pending, [&](const auto& each) { return std::ranges::any_of(each.second, take); });
    if (taken == pending.end()) break;
    pending.erase(taken);
  }
  if (actions.finish) take(*actions.finish);
  return moves;
}

/// It keeps the best plan as a path in a search space of its own.
class Resequencing : public Subsolver {
 public:
  Resequencing(const Setting& setting, ground::Encoding encoding, search::Stage stage)
      : Subsolver(setting), encoding_(encoding), stage_(std::move(stage)) {}

 protected:
  struct Tools {
    Tools(const model::Grounding& grounding, const Setting& setting, const search::Stage& stage,
          Statistics& statistics, const double& bound)
        : source(grounding),
          system(source.make_system(setting.pool.delta, model::Symmetries::pruned, setting.budget)),
          space(*system, source.context(setting.pool.delta, setting.budget), stage, statistics,
                {nullptr, nullptr, bound, 1, search::Keys::rounded}) {}

    const model::Grounding& source;
    std::unique_ptr<search::TransitionSystem> system;
    search::SearchSpace space;
    search::GreedyRun run{space};
    search::StoredPlan plan{space, run};
  };

  /// One try at a better plan, or a part of one.
  virtual void try_change(Tools& tools) = 0;

  bool is_ready() const override {
    constexpr Work kFutileTries = 400;
    constexpr Work kEstimatesPerTry = 10;
    if (!tools_ || !has_plan_) return version_ != pool().version;
    const Work one_try =
        search::GreedyRun::kWorkOfStep * (tools_->plan.moves().size() + 10 * kEstimatesPerTry) +
        kEstimatesPerTry * tools_->space.evaluation(0).work();
    return setting().allowance.has_patience(kFutileTries * one_try);
  }

  /// False if the validator refuses it.
  bool offer_plan(Tools& tools, search::StoredPlan& plan) {
    is_running_ = false;
    plan.drop_needless_moves(search::kWorkForElimination);
    std::vector<search::Edge> path;
    tools.space.store.path_to(plan.goal(), path);
    return offer(validate(tools.source, tools.space.cursor().plan_along(path), plan.moves()));
  }

  Random random_{setting().seed};
  bool is_running_ = false;  ///< The greedy run can go on, since nothing else has moved its cursor.

 private:
  void on_turn_begin() final {
    if (!tools_) {
      tools_ = std::make_unique<Tools>(grounding(encoding_, pool().delta), setting(), stage_, statistics,
                                       cost_to_beat());
      if (!tools_->space.start()) return finish();
      // The guide measures the actions at its first estimate.
      tools_->run.begin({.max_lookahead = 0});
      tools_->run.step();
    }
    const FoundPlan& best = pool().plans.front();
    if (std::exchange(version_, pool().version) == pool().version ||
        (has_plan_ && pool().ranking.cost_of(best) >= tools_->plan.cost() - pool().ranking.tolerance))
      return;
    const bool is_of_single_moves = best.origin == &tools_->source && encoding_ != ground::Encoding::clocks;
    const std::optional<pddl::Plan> sampled = tools_->source.with_samples(best.plan);
    if (!sampled) return;
    is_running_ = false;
    has_plan_ |= tools_->plan.adopt(
        is_of_single_moves ? best.moves : moves_of(*sampled, tools_->source.ground, tools_->space.cursor()));
    offered_cost_ = std::min(offered_cost_, pool().ranking.cost_of(best));
  }

  void step() final {
    setting().budget.check();
    has_plan_ ? try_change(*tools_) : end_turn();
    statistics.work = ++tools_->run.work;
  }

  void on_turn_end() final {
    if (!has_plan_ || tools_->plan.cost() >= offered_cost_ - pool().ranking.tolerance) return;
    has_plan_ = offer_plan(*tools_, tools_->plan);
    if (has_plan_) offered_cost_ = tools_->plan.cost();
    if (!has_plan_) version_.reset();
    if (is_often_rejected()) finish();
  }

  ground::Encoding encoding_;
  search::Stage stage_;
  std::unique_ptr<Tools> tools_;
  std::optional<std::size_t> version_;
  bool has_plan_ = false;
  double offered_cost_ = HUGE_VAL;
};

class Restarts final : public Resequencing {
 public:
  using Resequencing::Resequencing;

 private:
  void try_change(Tools& tools) override {
    if (!std::exchange(is_running_, true)) restart(tools);
    const std::optional<search::StateId> goal = tools.run.step();
    is_running_ = !goal && !tools.run.is_over();
    if (goal && wants_others()) {
      search::StoredPlan other(tools.space, tools.run);
      other.keep(*goal);
      offer_plan(tools, other);
    } else if (goal && tools.plan.is_beaten()) {
      tools.plan.keep(*goal);
    }
  }

  void restart(Tools& tools) {
    constexpr std::size_t kPatience = 5;
    constexpr std::size_t kLookaheadDoublings = 7;
    constexpr Work kWorkOfRestart = 500;
    tools.plan.drop_needless_moves(std::min(setting().allowance.total / 4, kWorkPerSecond / 50));
    std::vector<Move> prefix = tools.plan.moves_by_time();
    // A quarter of the restarts keep nothing, which is what undoes a poor opening.
    const double share = std::max(0.0, random_.between(-0.3, 0.9));
    prefix.resize(static_cast<std::size_t>(share * static_cast<double>(prefix.size())));
    tools.run.work += kWorkOfRestart;
    tools.space.evaluation(0).guide().vary(random_.below(UINT32_MAX));
    const bool is_bounded = tools.source.cost_never_falls && !wants_others();
    tools.run.begin({.root = tools.plan.replay(search::kInitialState, prefix, true),
                     .patience = kPatience,
                     .max_lookahead = std::size_t{2} << random_.below(kLookaheadDoublings),
                     .bound = is_bounded ? tools.plan.cost() + 2 * pool().ranking.tolerance : HUGE_VAL});
  }

  bool wants_others() const { return setting().plans_wanted > 1; }
};

class Reinserting final : public Resequencing {
 public:
  using Resequencing::Resequencing;

 private:
  bool is_ready() const override {
    const bool has_new_plan =
        pool().ranking.cost_of(pool().plans.front()) < known_cost_ - pool().ranking.tolerance;
    return (has_requests_ || has_new_plan) && Resequencing::is_ready();
  }

  void try_change(Tools& tools) override {
    if (!reinsertion_) reinsertion_.emplace(tools.space);
    search::Reinsertion& annealing = *reinsertion_;
    annealing.work = 0;
    if (tools.plan.cost() < known_cost_) has_requests_ = annealing.adopt(tools.plan.moves_by_time());
    has_requests_ ? annealing.try_change(random_) : end_turn();
    if (has_requests_ && annealing.cost() < tools.plan.cost() - pool().ranking.tolerance) {
      const search::StateId end = tools.plan.replay(search::kInitialState, annealing.moves(), true);
      if (tools.space.cursor().is_goal() && tools.plan.is_beaten()) tools.plan.keep(end);
    }
    known_cost_ = std::min(tools.plan.cost(), pool().ranking.cost_of(pool().plans.front()));
    tools.run.work += annealing.work;
  }

  std::optional<search::Reinsertion> reinsertion_;
  double known_cost_ = HUGE_VAL;  ///< Of the best plan that the annealing knows of.
  bool has_requests_ = false;
};

}  // namespace

Made make_restarts(const Setting& setting, ground::Encoding encoding, search::Stage stage) {
  return std::make_unique<Restarts>(setting, encoding, std::move(stage));
}

Made make_reinsertion(const Setting& setting, ground::Encoding encoding, search::Stage stage) {
  return std::make_unique<Reinserting>(setting, encoding, std::move(stage));
}

}  // namespace skua::solver
