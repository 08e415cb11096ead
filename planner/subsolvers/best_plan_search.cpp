#include "planner/subsolvers/best_plan_search.h"

#include "planner/optimal/prover.h"

namespace skua::solver {
namespace {

class BestPlanSearch final : public Subsolver {
 public:
  using Subsolver::Subsolver;

 private:
  void begin(search::Keys keys) {
    source_ = &grounding(ground::Encoding::clocks, pool().delta, true);
    if (!has_admissible_estimates(*source_)) return finish();
    before_ = statistics;
    optimal::Prover::Options options{source_->horizon, keys};
    options.effort = std::min(options.effort, setting().allowance.total / 2);
    prover_.emplace(*source_->compiled, options, setting().budget);
  }

  void step() override {
    if (source_ == nullptr) begin(search::Keys::rounded);
    if (!prover_) return;
    if (const std::optional<dynamics::Course> course = prover_->step(cost_to_beat()))
      offer(validate(*source_, *course));
    const Statistics since = prover_->statistics();
    statistics.expanded = before_.expanded + since.expanded;
    statistics.stored = before_.stored + since.stored;
    statistics.work = before_.work + since.work;
    statistics.peak_state_bytes = std::max(statistics.peak_state_bytes, since.peak_state_bytes);
    report.log += prover_->take_log();

    const bool is_over = prover_->is_over(cost_to_beat());
    Bound bound{is_over ? cost_to_beat() : std::min(prover_->bound(), cost_to_beat()), prover_->losses()};
    if (statistics.rejected_plans > 0) bound.losses.report(ground::Loss::rejected_plan);
    if (is_over && bound.losses.is_only(ground::Loss::rounded_key)) {
      // With exact keys a finite space may become endless, so the work is bounded.
      most_expansions_ = extra_expansions(statistics);
      return begin(search::Keys::exact);
    }
    if (!is_over && since.expanded >= most_expansions_) bound.losses.report(ground::Loss::stopped_early);
    report.bound = bound;
    report.is_conclusive = is_over || since.expanded >= most_expansions_;
    if (report.is_conclusive) finish();
  }

  const model::Grounding* source_ = nullptr;
  std::optional<optimal::Prover> prover_;
  Statistics before_;  ///< Of the prover before this one.
  std::size_t most_expansions_ = SIZE_MAX;
};

}  // namespace

bool has_admissible_estimates(const model::Grounding& source) {
  return source.cost_never_falls && optimal::StepTask::can_hold(source.ground);
}

Made make_best_plan_search(const Setting& setting) {
  return std::make_unique<BestPlanSearch>(setting);
}

}  // namespace skua::solver
