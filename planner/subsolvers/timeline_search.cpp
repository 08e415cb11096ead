#include "planner/model/timelines.h"
#include "planner/subsolvers/subsolvers.h"
#include "planner/timeline/annealing.h"
#include "planner/timeline/plans.h"
#include "planner/timeline/retiming.h"

namespace skua::solver {

/// A plan as the search on timelines has built it, with what each step is for.
struct Construction {
  const model::Timelines* origin;
  timeline::Steps steps;
};

namespace {

/// What the subsolvers on timelines share: a plan's way from its steps to the pool.
class OnTimelines : public Subsolver {
 public:
  using Subsolver::Subsolver;

 protected:
  /// False if the task is too large for this form, and the subsolver is then finished.
  bool prepare() {
    const Stopwatch stopwatch;
    try {
      if (source_ == nullptr) source_ = &setting().model.timelines(setting().goal, setting().budget);
      if (!retiming_) retiming_.emplace(source_->task, setting().budget);
    } catch (const InputError&) {
      finish();
    }
    report.time_aside += stopwatch.elapsed();
    ++statistics.work;
    return !is_finished();
  }

  /// Returns the cost by the timelines' own account.
  double retime(timeline::Steps& steps) {
    const Work before = retiming_->work();
    const double cost = retiming_->optimise(steps, setting().tuning.retiming_s * kWorkPerSecond);
    statistics.work += retiming_->work() - before;
    return cost;
  }

  /// One long step in place of several short ones reads better, and often costs less.
  double fuse(timeline::Steps& steps, double cost) {
    std::optional<timeline::Steps> fused = retiming_->fused(steps);
    const double fused_cost = fused ? retime(*fused) : HUGE_VAL;
    if (!std::isfinite(fused_cost) || fused_cost > cost) return cost;
    steps = std::move(*fused);
    return fused_cost;
  }

  /// On the coarsest grid of times and values that keeps it valid.
  std::optional<FoundPlan> validate_rounded(const timeline::Steps& steps) {
    const Work before = retiming_->work();
    std::optional<FoundPlan> found;
    for (const double grain : {1e-3, 1e-6, 0.0}) {
      if (grain > source_->task.epsilon) continue;
      const std::optional<timeline::Steps> rounded = grain > 0 ? retiming_->rounded(steps, grain) : steps;
      if (!rounded) continue;
      const pddl::Plan plan = source_->raise(timeline::plan_of(source_->task, *rounded));
      constexpr Work kValidationPerStep = 10'000;
      statistics.work += kValidationPerStep * (plan.steps.size() + 1);
      if (plan.end_time <= setting().model.horizon.value_or(HUGE_VAL)) found = validate(plan);
      if (found) break;
    }
    statistics.work += retiming_->work() - before;
    return found;
  }

  Work retiming_work() const { return retiming_->work(); }
  const model::Timelines& source() const { return *source_; }

 private:
  const model::Timelines* source_ = nullptr;
  std::optional<timeline::Retiming> retiming_;
};

class TimelineSearch final : public OnTimelines {
 public:
  using OnTimelines::OnTimelines;

 private:
  bool is_ready() const override {
    return setting().plans_wanted == 0 || setting().allowance.has_patience(static_cast<Work>(
                                              setting().tuning.timeline_patience_s * kWorkPerSecond));
  }

  /// A first plan that is coming along well is worth finishing.
  double urgency() const override {
    return setting().plans_wanted == 0 && annealing_ && annealing_->is_unbeaten() ? 20 : 1;
  }

  void on_turn_begin() override {
    if (!prepare()) return;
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
  std::size_t fewest_steps_ = 0;
  double own_best_ = HUGE_VAL;
};

class PlanRetiming final : public OnTimelines {
 public:
  using OnTimelines::OnTimelines;

 private:
  bool is_ready() const override {
    return !pool().plans.front().construction && pool().plans.front().plan != seen_;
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
    seen_ = found->plan;
    found->is_rough = pool().plans.front().is_rough;
    offer(std::move(*found));
  }

  std::optional<pddl::Plan> seen_;
};

}  // namespace

Made make_timeline_search(const Setting& setting) {
  return std::make_unique<TimelineSearch>(setting);
}

Made make_retiming(const Setting& setting) {
  return std::make_unique<PlanRetiming>(setting);
}

}  // namespace skua::solver
