// It works from left to right. Of the delays that have broken the plan so far, it takes those that break it
// soonest, and looks for a move that lets the plan get further under them and no less far under the others.

#include "planner/slack/retiming.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace skua::slack {
namespace {

constexpr std::size_t kWhole = SIZE_MAX;
constexpr std::size_t kMostTrialsKept = 12;
constexpr std::size_t kQuickTrials = 50;
/// A check takes time in proportion to the steps of the plan.
constexpr std::size_t kMostStepsChecked = 80'000;
constexpr std::size_t kLeastChecks = 300;

/// Moves one step or, with `and_later`, all from it on. One past the last step is the plan's end.
struct Nudge {
  std::size_t step;
  double by;
  bool and_later;
};

pddl::Plan nudged(pddl::Plan plan, const Nudge& nudge) {
  const double end = plan.end_time.value_or(0);
  const bool ends_in_wait = end > pddl::just_after(pddl::last_end_of(plan));
  const bool is_end = nudge.step == plan.steps.size();
  const double from = is_end ? HUGE_VAL : plan.steps[nudge.step].time;
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    double& time = plan.steps[i].time;
    if (i == nudge.step || (nudge.and_later && std::pair(time, i) > std::pair(from, nudge.step)))
      time = std::max(0.0, pddl::round_time(time + nudge.by));
  }
  const bool moves_end = is_end || (nudge.and_later && nudge.by > 0);
  plan.end_time = std::max(pddl::last_end_of(plan),
                           is_end || ends_in_wait ? pddl::round_time(end + (moves_end ? nudge.by : 0)) : 0);
  return plan;
}

class Retimer {
 public:
  Retimer(const pddl::Task& task, pddl::Plan plan, const pddl::TimeModel& time, const Jitter& trials,
          const Budget& budget)
      : task_(task),
        time_(time),
        budget_(budget),
        checker_(task, time, budget),
        plan_(std::move(plan)),
        final_trials_(trials),
        slack_(trials.most),
        unit_(slack_ + time.epsilon),
        random_(trials.seed) {}

  std::optional<pddl::Plan> run() && {
    constexpr std::size_t kFirstTrials = 4;
    keep({{std::vector<double>(plan_.steps.size())}, slack_});
    while (trials_.size() < kFirstTrials) keep(fresh_trial());
    while (has_checks_left()) {
      const auto worst = std::ranges::min_element(trials_, {}, &Trial::progress);
      if (worst->progress < kWhole) {
        if (!mend(Trial(*worst))) break;  // A copy, since mending changes the trials.
      } else if (!find_breaking_trial()) {
        return std::move(plan_);
      }
    }
    return std::nullopt;
  }

 private:
  struct Trial {
    Delays delays;
    double distance = 0;  ///< The slack by which interfering steps must be apart.
    std::size_t progress = 0;
  };

  bool has_checks_left() const {
    return checks_ < kLeastChecks + kMostStepsChecked / (plan_.steps.size() + 20);
  }
  Trial fresh_trial() { return {Delays::extreme(plan_.steps.size(), slack_, random_)}; }

  void keep(Trial trial) {
    trial.progress = progress_of(plan_, trial);
    trials_.push_back(std::move(trial));
  }

  bool find_breaking_trial() {
    if (trials_.size() == kMostTrialsKept) trials_.erase(trials_.begin() + 1);
    for (std::size_t i = 0; i < kQuickTrials; ++i) {
      keep(fresh_trial());
      if (trials_.back().progress < kWhole) return true;
      trials_.pop_back();
    }
    return std::ranges::any_of(std::array{Delays::extreme, Delays::uniform}, [&](auto draw) {
      final_trials_.draw = draw;
      final_trials_.seed = random_.below(SIZE_MAX);
      const Survival survival = try_jitter(task_, plan_, time_, final_trials_, budget_);
      checks_ += survival.trials / 5;  // These come close to an answer, so they count for less.
      if (!survival.breakages.empty()) keep({survival.breakages.front().delays});
      return !survival.breakages.empty();
    });
  }

  /// How many starts and ends come before the failure.
  std::size_t progress_of(const pddl::Plan& plan, const Trial& trial) {
    ++checks_;
    const pddl::Plan delayed = trial.delays.applied_to(plan);
    const validation::Verdict verdict = checker_.check(delayed, {.slack = trial.distance});
    if (verdict.valid) return kWhole;
    const double failure = verdict.failed_step ? verdict.time : pddl::just_after(verdict.time);
    std::size_t passed = 0;
    for (const pddl::PlanStep& step : delayed.steps) {
      passed += step.time < failure ? 1 : 0;
      passed += step.duration && pddl::round_time(step.time + *step.duration) < failure ? 1 : 0;
    }
    return passed;
  }

  /// The step that failed, then those nearest to each cause of that and to the failure itself.
  std::vector<std::size_t> suspects_of(const validation::Verdict& verdict) const {
    constexpr std::size_t kNearest = 4;
    std::vector<std::size_t> suspects{verdict.failed_step.value_or(plan_.steps.size())};
    std::vector<double> times;
    for (const validation::Trace::Mark& link : verdict.causes.links) times.push_back(link.time);
    times.push_back(verdict.time);
    std::vector<std::size_t> order(plan_.steps.size());
    for (const double time : times) {
      std::iota(order.begin(), order.end(), 0);
      std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        const pddl::PlanStep& step = plan_.steps[i];
        return std::min(std::abs(step.time - time), std::abs(step.time + step.duration.value_or(0) - time));
      });
      for (const std::size_t step : std::span(order).first(std::min(kNearest, order.size()))) {
        if (std::ranges::count(suspects, step) == 0) suspects.push_back(step);
      }
    }
    return suspects;
  }

  bool mend(const Trial& worst) {
    const std::vector<std::size_t> suspects = suspects_of(
        checker_.check(worst.delays.applied_to(plan_), {.finds_causes = true, .slack = worst.distance}));
    for (const double units : {1, 2, 4, 8, 16}) {
      for (const std::size_t step : suspects) {
        const double by = units * unit_;
        for (const Nudge nudge :
             {Nudge{step, by, false}, {step, by, true}, {step, -by, false}, {step, -by, true}}) {
          if (has_checks_left() && adopt(nudged(plan_, nudge), worst)) return true;
        }
      }
    }
    return false;
  }

  bool adopt(pddl::Plan plan, const Trial& worst) {
    if (plan == plan_ || progress_of(plan, worst) <= worst.progress) return false;
    std::vector<std::size_t> progress;
    for (const Trial& trial : trials_) {
      progress.push_back(progress_of(plan, trial));
      if (progress.back() < std::min(trial.progress, worst.progress + 1)) return false;
    }
    for (std::size_t i = 0; i < trials_.size(); ++i) trials_[i].progress = progress[i];
    plan_ = std::move(plan);
    return true;
  }

  const pddl::Task& task_;
  const pddl::TimeModel& time_;
  const Budget& budget_;
  validation::Checker checker_;
  pddl::Plan plan_;
  Jitter final_trials_;
  double slack_;
  double unit_;
  Random random_;
  std::vector<Trial> trials_;  ///< The first is the plan as it is.
  std::size_t checks_ = 0;
};

}  // namespace

std::optional<pddl::Plan> retime(const pddl::Task& task, const pddl::Plan& plan, const pddl::TimeModel& time,
                                 const Jitter& trials, const Budget& budget) {
  return Retimer(task, plan, time, trials, budget).run();
}

}  // namespace skua::slack
