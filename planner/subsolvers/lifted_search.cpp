#include <algorithm>
#include <array>
#include <cmath>

#include "planner/lifted/planner.h"
#include "planner/subsolvers/subsolvers.h"
#include "support/hash.h"

namespace skua::solver {
namespace {

class LiftedSearch final : public Subsolver {
 public:
  LiftedSearch(const Setting& setting, bool is_guided) : Subsolver(setting), is_guided_(is_guided) {}

 private:
  bool is_improving() const { return setting().plans_wanted > 0; }
  const pddl::Task& task() const { return setting().model.lifted(setting().goal); }

  void step() override {
    if (!planner_) {
      const bool suits =
          lifted::can_search(task()) && !(task().has_time() && setting().model.time.is_discrete());
      if (suits) planner_ = lifted::Planner::of(task(), setting().budget);
      if (!planner_) return finish();
      begin_round();
    }
    const lifted::Progress progress = planner_->step();
    if (progress == lifted::Progress::found) offer_plan();
    const lifted::Tally tally = planner_->tally();
    statistics.work = std::max(statistics.work + 1, tally.work + work_of_validation_);
    statistics.expanded = tally.expanded;
    statistics.stored = tally.stored;
    statistics.peak_state_bytes = tally.bytes;
    if (progress == lifted::Progress::exhausted && !is_improving()) return conclude();
    if (is_round_over(progress, tally)) begin_round();
  }

  /// A greedy search can go astray for good. The search by width is left to see every state.
  bool is_round_over(lifted::Progress progress, const lifted::Tally& tally) {
    constexpr std::size_t kLeastExpansions = 30;
    if (is_improving() && progress != lifted::Progress::searching) return true;
    if (std::exchange(gained_at_, tally.gained_at) != tally.gained_at) expanded_at_gain_ = tally.expanded;
    const double growth = is_improving() ? std::sqrt(rounds_) / 4 : std::pow(1.5, rounds_ - 1);
    return is_guided_ && tally.expanded >= expanded_at_gain_ + kLeastExpansions &&
           static_cast<double>(tally.work - tally.gained_at) >
               growth * setting().tuning.lifted_patience_s * kWorkPerSecond;
  }

  void begin_round() {
    using lifted::Walk;
    constexpr std::array kWalks{Walk::nearest_first, Walk::dearest_first, Walk::none, Walk::at_random,
                                Walk::none};
    constexpr double kMostRefinement = 64;
    const double refinement = is_improving() ? 1 : std::min(kMostRefinement, std::pow(4, rounds_ / 2));
    lifted::Round round{.is_guided = is_guided_,
                        .walk = kWalks[static_cast<std::size_t>(rounds_) % kWalks.size()],
                        .most_atoms = refinement * setting().tuning.lifted_atoms,
                        .horizon = setting().model.horizon};
    if (rounds_ > 0) round.seed = mix_hash(setting().seed, static_cast<std::uint64_t>(rounds_));
    if (is_improving()) {
      constexpr std::array kWeights{3.0, 5.0, 2.0, 1.2};
      if (task().has_time() && round.walk == Walk::none) round.walk = Walk::at_random;
      round.rival = {cost_to_beat(), pool().plans.front().plan.steps.size()};
      round.weight = kWeights[static_cast<std::size_t>(rounds_) % kWeights.size()];
    }
    ++rounds_;
    planner_->begin(round);
  }

  std::optional<FoundPlan> judge(const pddl::Plan& plan) {
    constexpr Work kWorkPerItem = 100;
    work_of_validation_ += kWorkPerItem * (10 * plan.steps.size() + task().problem.facts.size() + 100);
    return validate_lowered(setting().goal, plan);
  }

  void offer_plan() {
    const double epsilon = setting().model.time.epsilon;
    const pddl::Plan sequence = planner_->take_plan(epsilon);
    const std::optional<pddl::Plan> early =
        task().has_time() ? planner_->schedule_early(sequence, epsilon) : std::nullopt;
    std::optional<FoundPlan> found = early ? judge(*early) : std::nullopt;
    offer(found ? std::move(found) : judge(sequence));
  }

  /// Having run out proves that there is no plan only if nothing was lost on the way.
  void conclude() {
    finish();
    if (!planner_->is_complete() || statistics.rejected_plans > 0 || task().rests_on_guess ||
        setting().model.lowered(setting().goal) != nullptr)
      return;
    report.reachable_goals = planner_->reachable_goals();
    report.bound = Bound{HUGE_VAL};
    report.is_conclusive = true;
  }

  bool is_guided_;
  std::unique_ptr<lifted::Planner> planner_;
  int rounds_ = 0;
  Work gained_at_ = 0;
  std::size_t expanded_at_gain_ = 0;
  Work work_of_validation_ = 0;
};

}  // namespace

Made make_lifted_search(const Setting& setting) {
  return std::make_unique<LiftedSearch>(setting, true);
}

Made make_lifted_width_search(const Setting& setting) {
  return std::make_unique<LiftedSearch>(setting, false);
}

}  // namespace skua::solver
