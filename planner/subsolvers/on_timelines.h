#pragma once

#include "planner/model/timelines.h"
#include "planner/subsolvers/subsolver.h"
#include "planner/timeline/plans.h"
#include "planner/timeline/retiming.h"

namespace skua::solver {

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

  std::optional<FoundPlan> validate_steps(const timeline::Steps& steps) {
    const pddl::Plan plan = source_->raise(timeline::plan_of(source_->task, steps));
    constexpr Work kValidationPerStep = 10'000;
    statistics.work += kValidationPerStep * (plan.steps.size() + 1);
    return validate(plan);
  }

  /// On the coarsest grid of times and values that keeps it valid.
  std::optional<FoundPlan> validate_rounded(const timeline::Steps& steps) {
    const Work before = retiming_->work();
    std::optional<FoundPlan> found;
    for (const double grain : {1e-3, 1e-6, 0.0}) {
      if (grain > source_->task.epsilon) continue;
      const std::optional<timeline::Steps> rounded = grain > 0 ? retiming_->rounded(steps, grain) : steps;
      if (rounded) found = validate_steps(*rounded);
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

}  // namespace skua::solver
