#include "planner/subsolvers/on_timelines.h"
#include "planner/subsolvers/subsolvers.h"
#include "planner/timeline/annealing.h"

namespace skua::solver {

/// A plan as the search on timelines has built it, with what each step is for.
struct Construction {
  const model::Timelines* origin;
  timeline::Steps steps;
};

namespace {

class TimelineSearch final : public OnTimelines {
 public:
  using OnTimelines::OnTimelines;

 private:
  bool is_ready() const override {
    const Allowance& allowance = setting().allowance;
    if (setting().plans_wanted == 0 || allowance.total == Allowance::kEndless ||
        allowance.gained_at != last_gain_)
      return true;
    // It counts its own work, or other methods would use up its patience.
    const auto patience = static_cast<Work>(setting().tuning.timeline_patience_s * kWorkPerSecond);
    return statistics.work - work_at_gain_ <= std::max(patience, work_at_gain_);
  }

  /// A first plan that is coming along well is worth finishing.
  double urgency() const override {
    return setting().plans_wanted == 0 && annealing_ && annealing_->is_unbeaten() ? 20 : 1;
  }

  void on_turn_begin() override {
    if (!prepare()) return;
    if (std::exchange(last_gain_, setting().allowance.gained_at) != last_gain_)
      work_at_gain_ = statistics.work;
    if (!annealing_) annealing_.emplace(source().task, setting().seed, setting().budget);
    if (pool().plans.empty() || std::exchange(seen_, pool().version) == pool().version) return;
    const FoundPlan& best = pool().plans.front();
    if (pool().ranking.cost_of(best) >= own_best_) return;
    if (best.construction && best.construction->origin == &source()) {
      annealing_->adopt(best.construction->steps);
    } else if (const std::optional<timeline::Steps> steps = timeline::steps_of(source().task, best.plan)) {
      annealing_->adopt(*steps);
    }
  }

  void step() override {
    if (is_finished()) return;
    const Work before = annealing_->work();
    const std::size_t candidates = annealing_->candidates();
    const std::optional<timeline::Steps> built = annealing_->step(3 * retiming_work() < annealing_->work());
    statistics.work += annealing_->work() - before;
    statistics.expanded += annealing_->candidates() - candidates;
    if (!built) return;
    timeline::Steps steps = timeline::without_probes(source().task, *built);
    double cost = retime(steps);
    annealing_->learn_from(steps);
    cost = fuse(steps, cost);
    // The pool also takes a plan that is as good with fewer steps. Only the validator knows its exact cost.
    const double slack = 2 * pool().ranking.tolerance;
    if (!is_wanted(cost - slack) && (steps.size() >= fewest_steps_ || !annealing_->is_last_best())) return;
    std::optional<FoundPlan> found = validate_rounded(steps);
    // Its simulation is not exact, so like a draft a plan counts for nothing until it is valid.
    if (!found) return annealing_->reject();
    fewest_steps_ = steps.size();
    own_best_ = std::min(own_best_, pool().ranking.cost_of(*found));
    found->construction = std::make_shared<Construction>(Construction{&source(), *built});
    offer(std::move(*found));
  }

  std::optional<timeline::Annealing> annealing_;
  std::size_t seen_ = SIZE_MAX;
  Work last_gain_ = 0;  ///< By any method, in the work of the phase.
  Work work_at_gain_ = 0;
  std::size_t fewest_steps_ = 0;
  double own_best_ = HUGE_VAL;
};

class PlanRetiming final : public OnTimelines {
 public:
  using OnTimelines::OnTimelines;

 private:
  bool is_ready() const override {
    const FoundPlan& best = pool().plans.front();
    return !best.construction && best.plan != seen_ && best.plan != made_;
  }
  bool wants_last_turn() const override { return is_ready(); }

  void step() override {
    end_turn();
    seen_ = pool().plans.front().plan;
    if (!prepare()) return;
    std::optional<timeline::Steps> steps = timeline::steps_of(source().task, *seen_);
    if (!steps) return finish();
    if (!is_wanted(fuse(*steps, retime(*steps)))) return;
    std::optional<FoundPlan> found = validate_rounded(*steps);
    if (!found) return;
    made_ = found->plan;
    found->is_rough = pool().plans.front().is_rough;
    offer(std::move(*found));
  }

  std::optional<pddl::Plan> seen_;
  std::optional<pddl::Plan> made_;
};

}  // namespace

Made make_timeline_search(const Setting& setting) {
  return std::make_unique<TimelineSearch>(setting);
}

Made make_retiming(const Setting& setting) {
  return std::make_unique<PlanRetiming>(setting);
}

}  // namespace skua::solver
