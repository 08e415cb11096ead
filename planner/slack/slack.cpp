#include "planner/slack/slack.h"

#include "planner/slack/durations.h"
#include "planner/slack/margins.h"
#include "planner/slack/retiming.h"
#include "planner/slack/spacing.h"

namespace skua::slack {
namespace {

constexpr int kMostRounds = 8;
constexpr std::size_t kTrialsToLearnFrom = 32;
constexpr std::size_t kFinalTrialsOfEachKind = 250;

using Factors = std::map<std::string, double>;

/// A plan that was made for scaled durations, with those of the model.
pddl::Plan unscaled(const pddl::Plan& plan, const Factors& factors) {
  constexpr double kTicks = 1e6;
  pddl::Plan result = plan;
  for (pddl::PlanStep& step : result.steps) {
    const auto factor = factors.find(step.action);
    if (factor == factors.end() || !step.duration) continue;
    const double exact = *step.duration / factor->second;
    const double tidy = std::nearbyint(exact * kTicks) / kTicks;
    step.duration = std::abs(exact - tidy) < 10 * pddl::kSameInstant ? tidy : pddl::round_time(exact);
  }
  return with_end_of(plan, std::move(result));
}

/// Each round plans with wider margins than the last, and then tries to mend the plan by moving its steps.
class SlackSearch {
 public:
  SlackSearch(const pddl::Task& task, double slack, const Ranges& ranges, const solver::Options& options,
              const Budget& budget, Result& result)
      : task_(task),
        slack_(slack),
        ranges_(ranges),
        options_(options),
        searching_(options),
        budget_(budget),
        result_(result),
        random_(options.seed),
        factors_(longest_of(ranges)) {}

  void run() {
    const std::optional<pddl::Plan> first = search_first();
    if (!first) return;
    // The ends are freed last, so that a plan which bears only late starts is not lost.
    Ranges exact = ranges_;
    for (const pddl::DurativeAction& action : task_.domain.durative_actions) exact.try_emplace(action.name);
    const Latitude whole(task_, options_.time, slack_, ranges_);
    const Latitude starts(task_, options_.time, slack_, exact);
    if (!make_hold(starts, *first, factors_) && !make_nearly_hold(starts)) return;
    announce(std::ranges::any_of(result_.plan.steps,
                                 [&](const pddl::PlanStep& step) { return whole.play_of(step).end_moves; }));
    if (result_.needs_exact_durations && !result_.fails_at_limits && make_hold(whole, result_.plan, {}))
      announce(false);
  }

 private:
  void announce(bool needs_exact_durations) {
    result_.needs_exact_durations = needs_exact_durations;
    if (options_.on_plan) options_.on_plan(result_, result_.statistics);
  }

  std::optional<pddl::Plan> search_first() {
    searching_.on_plan = nullptr;
    if (!factors_.empty()) searching_.on_bound = nullptr;
    const solver::Result found = solver::solve(with_durations_scaled(task_, factors_), searching_, budget_);
    static_cast<solver::Result&>(result_) = found;
    if (!factors_.empty()) result_.bound.reset();
    if (!factors_.empty() && found.status == solver::Status::unsolvable)
      result_.reason =
          "with the longest durations, " + (found.reason.empty() ? "there is no plan" : found.reason);
    if (found.status != solver::Status::solved) return std::nullopt;
    static_cast<solver::Solution&>(result_) = {};
    result_.status = solver::Status::exhausted;
    result_.is_optimal = result_.is_optimal_at_step = false;
    result_.losses = {};
    result_.losses.report(ground::Loss::stopped_early);

    searching_.on_strategy = nullptr;
    searching_.on_bound = nullptr;  // The margins make another task, whose bounds are not this one's.
    searching_.on_impasse = nullptr;
    searching_.finds_valueless = false;
    searching_.time.epsilon = pddl::round_time(options_.time.epsilon + 2 * slack_);
    searching_.max_expansions = solver::extra_expansions(found.statistics);
    return found.plan;
  }

  /// It begins with a plan whose durations have these factors.
  bool make_hold(const Latitude& latitude, std::optional<pddl::Plan> plan, Factors factors) {
    for (int round = 0; round < kMostRounds; ++round) {
      if (!plan) {
        if (!margins_.narrow()) return false;
      } else {
        const Factors before = factors_;
        if (is_mended(latitude, *plan, factors)) return true;
        const bool has_learnt = margins_.learn_from(trials_of(latitude, hardiest_.back(), Draw::extreme),
                                                    latitude.reach(hardiest_.back()));
        // With a slack, the second search has a wider epsilon.
        if (!has_learnt && factors_ == before && (round > 0 || slack_ == 0)) return false;
      }
      factors = factors_;
      if (round + 1 < kMostRounds) plan = search_again();
    }
    return false;
  }

  /// Where the errors of several steps add up, a task may have no plan for all their limits at once, and yet
  /// one that random delays hardly ever break.
  bool make_nearly_hold(const Latitude& latitude) {
    constexpr std::size_t kTrials = 2000;
    result_.fails_at_limits =
        !latitude.has_ranges && std::ranges::any_of(hardiest_, [&](const pddl::Plan& plan) {
          return is_retimed(latitude, plan, kTrials, Draw::near_extreme);
        });
    return result_.fails_at_limits;
  }

  std::optional<pddl::Plan> search_again() {
    const solver::Result found =
        solver::solve(with_durations_scaled(margins_.applied_to(task_), factors_), searching_, budget_);
    result_.statistics.expanded += found.statistics.expanded;
    result_.statistics.search_time += found.statistics.search_time;
    if (found.status == solver::Status::memory) throw Stopped(StopReason::memory);
    budget_.check();
    return found.status == solver::Status::solved ? std::optional(found.plan) : std::nullopt;
  }

  Survival trials_of(const Latitude& latitude, const pddl::Plan& plan, Draw draw) {
    return try_jitter(latitude, plan, {kTrialsToLearnFrom, random_.below(SIZE_MAX), options_.threads, draw},
                      budget_);
  }

  /// The trials that it survives; and for a tie, how long it lasts in the others.
  std::pair<std::size_t, double> assess(const Latitude& latitude, const pddl::Plan& plan) {
    const Survival survival = trials_of(latitude, plan, Draw::uniform);
    const bool is_best = !result_.best_brittle || survival.survived > result_.best_brittle->second.survived;
    if (is_best && result_.status != solver::Status::solved) {
      const pddl::Plan written = Rehearsal(latitude, budget_).carried_out(plan);
      if (validation::validate(task_, written, options_.time, nullptr, budget_).valid)
        result_.best_brittle = {written, survival};
    }
    double lasts = 0;
    for (const Breakage& breakage : survival.breakages)
      lasts += static_cast<double>(breakage.trials) * breakage.example.time;
    return {survival.survived, lasts};
  }

  bool is_mended(const Latitude& latitude, const pddl::Plan& scaled, const Factors& factors) {
    const pddl::Task planned = with_durations_scaled(task_, factors);
    validation::Checker checker(planned, options_.time, budget_);
    const std::vector<validation::Dependency> dependencies = dependencies_of(latitude, scaled, checker);
    const pddl::Plan plan = unscaled(scaled, factors);
    const std::vector<pddl::Plan> forms =
        spaced_out(plan, separations_of(latitude, plan, dependencies), budget_);
    if (forms.empty()) plan_at_shortest(envelopes_in(scaled, dependencies));

    pddl::Plan& hardiest = hardiest_.emplace_back(plan);
    std::pair best = assess(latitude, plan);
    for (const pddl::Plan& form : forms) {
      const std::pair fared = assess(latitude, form);
      if (fared > best || (fared == best && hardiest == plan)) hardiest = form;
      best = std::max(best, fared);
    }
    return is_retimed(latitude, hardiest, kFinalTrialsOfEachKind, Draw::extreme);
  }

  bool is_retimed(const Latitude& latitude, const pddl::Plan& plan, std::size_t trials, Draw corners) {
    std::optional<pddl::Plan> moved =
        retime(latitude, plan, {trials, random_.below(SIZE_MAX), options_.threads, corners}, budget_);
    if (!moved || moved->end_time > options_.horizon.value_or(HUGE_VAL)) return false;
    std::ranges::stable_sort(moved->steps, {}, &pddl::PlanStep::time);
    return accept(*moved);
  }

  /// For an action that others need to be running, the worst is to end early.
  void plan_at_shortest(const std::set<std::string>& actions) {
    for (const auto& [action, range] : ranges_) {
      if (actions.contains(action) && range != Range{}) factors_[action] = std::min(1.0, range.least);
    }
  }

  bool accept(const pddl::Plan& plan) {
    const validation::Verdict verdict =
        validation::Checker(task_, options_.time, budget_).check(plan, {.slack = slack_});
    if (!verdict.valid) return false;
    static_cast<solver::Solution&>(result_) = {plan, verdict.metric, verdict.undone_at, verdict.violated};
    result_.status = solver::Status::solved;
    result_.best_brittle.reset();
    return true;
  }

  const pddl::Task& task_;
  double slack_;
  const Ranges& ranges_;
  const solver::Options& options_;
  solver::Options searching_;
  const Budget& budget_;
  Result& result_;
  Random random_;
  Factors factors_;  ///< For the next search.
  Margins margins_;
  std::vector<pddl::Plan> hardiest_;  ///< The form of each plan that fared best.
};

}  // namespace

std::map<std::string, double> longest_of(const Ranges& ranges) {
  Factors factors;
  for (const auto& [action, range] : ranges) {
    if (range.most > 1) factors[action] = range.most;
  }
  return factors;
}

void solve(const pddl::Task& task, double slack, const Ranges& ranges, const solver::Options& options,
           const Budget& budget, Result& result) {
  if (!(slack >= 0 && std::isfinite(slack)))
    throw std::invalid_argument("the slack must be finite, and not negative");
  const std::string wish = slack > 0 ? "slack" : "a range of durations";
  if (options.plans > 1 || (options.aim != solver::Aim::first && options.aim != solver::Aim::good))
    throw std::invalid_argument(wish +
                                " goes with one plan, and with neither of the aims 'anytime' and 'optimal'");
  if (options.gap) throw std::invalid_argument(wish + " does not go with a gap");
  if (!task.has_time()) return void(result = {solver::solve(task, options, budget)});
  try {
    SlackSearch(task, slack, ranges, options, budget, result).run();
  } catch (const Stopped& stopped) {
    if (result.status != solver::Status::solved) result.status = solver::status_of(stopped.reason());
  }
}

}  // namespace skua::slack
