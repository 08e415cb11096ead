#include "planner/slack/slack.h"

#include "planner/slack/margins.h"
#include "planner/slack/retiming.h"
#include "planner/slack/spacing.h"

namespace skua::slack {
namespace {

constexpr int kMostRounds = 8;
constexpr std::size_t kTrialsToLearnFrom = 32;
constexpr std::size_t kFinalTrialsOfEachKind = 250;

/// Each round plans with wider margins than the last, and then tries to mend the plan by moving its steps.
class SlackSearch {
 public:
  SlackSearch(const pddl::Task& task, double slack, std::uint64_t seed, const solver::Options& options,
              const Budget& budget, Result& result)
      : task_(task), slack_(slack), options_(options), budget_(budget), result_(result), random_(seed) {}

  void run() {
    solver::Options searching = options_;
    searching.on_plan = nullptr;
    solver::Result found = solver::solve(task_, searching, budget_);
    static_cast<solver::Result&>(result_) = found;
    if (found.status != solver::Status::solved) return;
    static_cast<solver::Solution&>(result_) = {};
    result_.status = solver::Status::exhausted;
    result_.is_optimal = result_.is_optimal_at_step = false;

    searching.on_strategy = nullptr;
    searching.on_bound = nullptr;  // The margins make another task, whose bounds are not this one's.
    searching.on_impasse = nullptr;
    searching.finds_valueless = false;
    searching.time.epsilon = pddl::round_time(options_.time.epsilon + 2 * slack_);
    searching.max_expansions = solver::extra_expansions(found.statistics);
    for (int round = 0; round < kMostRounds; ++round) {
      if (found.status != solver::Status::solved) {
        if (!margins_.narrow()) return;
      } else if (is_mended(found.plan) ||
                 (!margins_.learn_from(trials_of(hardiest_, Delays::extreme), slack_) && round > 0)) {
        return;
      }
      if (round + 1 < kMostRounds) found = search_again(searching);
    }
  }

 private:
  solver::Result search_again(const solver::Options& searching) {
    solver::Result found = solver::solve(margins_.applied_to(task_), searching, budget_);
    result_.statistics.expanded += found.statistics.expanded;
    result_.statistics.search_time += found.statistics.search_time;
    if (found.status == solver::Status::memory) throw Stopped(StopReason::memory);
    budget_.check();
    return found;
  }

  Survival trials_of(const pddl::Plan& plan, decltype(Jitter::draw) draw) {
    return try_jitter(task_, plan, options_.time,
                      {slack_, kTrialsToLearnFrom, random_.below(SIZE_MAX), options_.threads, draw}, budget_);
  }

  /// The trials that it survives; and for a tie, how long it lasts in the others.
  std::pair<std::size_t, double> assess(const pddl::Plan& plan) {
    const Survival survival = trials_of(plan, Delays::uniform);
    const bool is_best = !result_.best_brittle || survival.survived > result_.best_brittle->second.survived;
    if (is_best && validation::validate(task_, plan, options_.time, nullptr, budget_).valid)
      result_.best_brittle = {plan, survival};
    double lasts = 0;
    for (const Breakage& breakage : survival.breakages)
      lasts += static_cast<double>(breakage.trials) * breakage.example.time;
    return {survival.survived, lasts};
  }

  bool is_mended(const pddl::Plan& plan) {
    hardiest_ = plan;
    std::pair best = assess(plan);
    for (const pddl::Plan& form : spaced_out(task_, plan, options_.time, slack_, budget_)) {
      const std::pair fared = assess(form);
      if (fared > best) hardiest_ = form;
      best = std::max(best, fared);
    }
    std::optional<pddl::Plan> moved =
        retime(task_, hardiest_, options_.time,
               {slack_, kFinalTrialsOfEachKind, random_.below(SIZE_MAX), options_.threads}, budget_);
    if (!moved || moved->end_time > options_.horizon.value_or(HUGE_VAL)) return false;
    std::ranges::stable_sort(moved->steps, {}, &pddl::PlanStep::time);
    return accept(*moved);
  }

  bool accept(const pddl::Plan& plan) {
    const validation::Verdict verdict =
        validation::Checker(task_, options_.time, budget_).check(plan, {.slack = slack_});
    if (!verdict.valid) return false;
    static_cast<solver::Solution&>(result_) = {plan, verdict.metric, verdict.undone_at, verdict.violated};
    result_.status = solver::Status::solved;
    result_.best_brittle.reset();
    if (options_.on_plan) options_.on_plan(result_, result_.statistics);
    return true;
  }

  const pddl::Task& task_;
  double slack_;
  const solver::Options& options_;
  const Budget& budget_;
  Result& result_;
  Random random_;
  Margins margins_;
  pddl::Plan hardiest_;  ///< The form of the latest plan that fared best.
};

}  // namespace

Result solve(const pddl::Task& task, double slack, std::uint64_t seed, const solver::Options& options,
             const Budget& budget) {
  if (!(slack > 0 && std::isfinite(slack)))
    throw std::invalid_argument("the slack must be finite, and not negative");
  if (options.plans > 1 || (options.aim != solver::Aim::first && options.aim != solver::Aim::good))
    throw std::invalid_argument(
        "slack goes with one plan, and with neither of the aims 'anytime' and 'optimal'");
  if (options.gap) throw std::invalid_argument("slack does not go with a gap");
  if (!task.has_time()) return {solver::solve(task, options, budget)};
  Result result;
  try {
    SlackSearch(task, slack, seed, options, budget, result).run();
  } catch (const Stopped& stopped) {
    result.status = solver::status_of(stopped.reason());
  }
  if (result.best_brittle) {
    result.losses = {};
    result.losses.report(ground::Loss::stopped_early);
  }
  return result;
}

}  // namespace skua::slack
