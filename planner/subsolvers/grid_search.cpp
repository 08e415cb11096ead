#include <algorithm>

#include <fmt/format.h>

#include "planner/lower/penalties.h"
#include "planner/pddl/traversal.h"
#include "planner/schedule/reschedule.h"
#include "planner/subsolvers/searching.h"
#include "planner/subsolvers/subsolvers.h"

namespace skua::solver {
namespace {

using ground::Loss;
using search::Progress;

/// The action that prices the preferences keeps its distance from the last step, a wait that the plan itself
/// is spared.
double cost_of_finishing(const model::Grounding& source) {
  const pddl::Task& task = *source.lifted;
  if (!task.has_time() || !task.problem.metric ||
      std::ranges::count(task.domain.actions, lower::kFinishName, &pddl::Schema::name) == 0)
    return 0;
  const auto metric_at = [&](double time) {
    return pddl::evaluate(task.problem.metric->value, [&](const pddl::Expression& leaf) {
      return leaf.kind == pddl::Expression::Kind::total_time ? time : 1;
    });
  };
  const double cost = std::abs(metric_at(1 + 2 * source.time.epsilon) - metric_at(1));
  return std::isfinite(cost) ? cost : 0;
}

class GridSearching final : public Searching {
 public:
  GridSearching(const Setting& setting, GridSearch plan) : Searching(setting), plan_(std::move(plan)) {}

  /// The plans of a stage that runs to its end are offered together.
  bool is_midway() const override {
    const search::Search* search = latest_search().first;
    return search != nullptr && search->stage.runs_to_end && setting().plans_wanted == 0 &&
           !report.plans.empty();
  }

 private:
  bool is_ready() const override {
    return static_cast<double>(statistics.work) <
           plan_.largest_share * static_cast<double>(setting().allowance.total);
  }

  const model::Grounding& source() const { return *latest_search().second; }
  bool has_plan() const { return !pool().plans.empty() || !report.plans.empty(); }
  /// Only A* opens a state again that it reaches more cheaply.
  bool sees_best_plan() const {
    return setting().plans_wanted == 1 && source().form.ranks_plans && plan_.stages[stage_].driver == "astar";
  }

  void begin_stage() {
    search::Stage stage = plan_.stages[stage_];
    stage.max_expansions = std::min(stage.max_expansions, most_expansions_);
    const model::Grounding& next = grounding(ground::Encoding::clocks, delta_, plan_.proves_best);
    excess_ = next.form.ranks_plans && stage.driver == "astar" ? cost_of_finishing(next) : 0;
    allow_for_excess(excess_);
    begin(next, std::move(stage), delta_, plan_.symmetries, keys_);
  }

  void go_on_after(std::optional<Progress> last) override {
    if (!last) {
      delta_ = pool().delta;
      return begin_stage();
    }
    if (setting().plans_wanted == 0 && !report.plans.empty()) return finish();
    if (last != Progress::exhausted && stage_ + 1 < plan_.stages.size()) {
      ++stage_;
      return begin_stage();
    }
    ground::Losses lost = losses();
    if (last != Progress::exhausted || (has_plan() && !sees_best_plan())) lost.report(Loss::stopped_early);
    if (refine() || count_steps(lost) || use_exact_keys(lost)) {
      stage_ = 0;
      stored_before_ = statistics.stored;
      return begin_stage();
    }
    // A search that may have passed the best plan by must not stop one that will see it.
    if (setting().plans_wanted == 1 && !sees_best_plan() && !plan_.proves_best) return finish();
    report.bound = {cost_to_beat() - excess_, lost};
    report.is_conclusive = true;
    finish();
  }

  bool refine() {
    // Halving the step multiplies the space, so one this large is the last.
    constexpr std::size_t kLargestSpaceToRefine = 2'000'000;
    const bool time_matters = !source().ground.processes.empty() || !source().ground.timed.empty();
    if (plan_.refinements == 0 || !time_matters || source().time.is_discrete() || delta_ / 2 < kFinestDelta ||
        statistics.stored - stored_before_ >= kLargestSpaceToRefine)
      return false;
    --plan_.refinements;
    delta_ /= 2;
    report.log += fmt::format("    no state is left, so the step is now {}\n", delta_);
    return true;
  }

  /// Without time, a state that was first reached by a long way may hide a way that keeps to the horizon.
  bool count_steps(ground::Losses lost) {
    if (has_plan() || source().ground.has_time || source().form.ranks_plans || !lost.contains(Loss::horizon))
      return false;
    plan_.proves_best = true;
    return true;
  }

  /// With exact keys a finite space may become endless, so the work is bounded.
  bool use_exact_keys(ground::Losses lost) {
    if (!lost.is_only(Loss::rounded_key)) return false;
    keys_ = search::Keys::exact;
    most_expansions_ = extra_expansions(statistics);
    return true;
  }

  void on_turn_end() override {
    const search::Search* search = latest_search().first;
    if (!report.bound && search != nullptr && sees_best_plan() && search->stage.prunes_by_cost)
      report.bound = {std::min(search->bound(), cost_to_beat()) - excess_, losses()};
  }

  /// A search with clocks starts an action only when it gets round to it, which is often later than need be.
  std::optional<pddl::Plan> variant_of(const pddl::Plan& plan) const override {
    const pddl::Domain& domain = source().lifted->domain;
    if (source().ground.activities.empty() || !domain.processes.empty() || !domain.events.empty() ||
        source().time.is_discrete() || setting().plans_wanted > 1)
      return std::nullopt;
    return schedule::reschedule(source().ground, plan, source().time.epsilon);
  }

  GridSearch plan_;
  std::size_t stage_ = 0;
  double delta_ = 0;
  double excess_ = 0;
  search::Keys keys_ = search::Keys::rounded;
  std::size_t most_expansions_ = SIZE_MAX;
  std::size_t stored_before_ = 0;
};

}  // namespace

std::size_t extra_expansions(const Statistics& statistics) {
  constexpr std::size_t kLeastExpansions = 100'000;
  return std::max(kLeastExpansions, 4 * statistics.expanded);
}

Made make_grid_search(const Setting& setting, GridSearch search) {
  return std::make_unique<GridSearching>(setting, std::move(search));
}

}  // namespace skua::solver
