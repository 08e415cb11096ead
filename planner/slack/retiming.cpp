// It works from left to right. Of the delays that have broken the plan so far, it takes those that break it
// soonest, and looks for a move that lets the plan get further under them and no less far under the others.
// Where no move of one step helps, it moves them all together.

#include "planner/slack/retiming.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "planner/slack/centring.h"
#include "planner/slack/spacing.h"

namespace skua::slack {
namespace {

constexpr std::size_t kWhole = SIZE_MAX;
constexpr std::size_t kMostTrialsKept = 12;
constexpr std::size_t kQuickTrials = 50;
constexpr std::size_t kChecksPerFinalTry = 50;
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
  const bool waits = ends_in_wait(plan);
  const bool is_end = nudge.step == plan.steps.size();
  const double from = is_end ? HUGE_VAL : plan.steps[nudge.step].time;
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    double& time = plan.steps[i].time;
    if (i == nudge.step || (nudge.and_later && std::pair(time, i) > std::pair(from, nudge.step)))
      time = std::max(0.0, pddl::round_time(time + nudge.by));
  }
  const bool moves_end = is_end || (nudge.and_later && nudge.by > 0);
  plan.end_time = std::max(pddl::last_end_of(plan),
                           is_end || waits ? pddl::round_time(end + (moves_end ? nudge.by : 0)) : 0);
  return plan;
}

class Retimer {
 public:
  Retimer(const Latitude& latitude, pddl::Plan plan, const Jitter& trials, const Budget& budget)
      : latitude_(latitude),
        budget_(budget),
        rehearsal_(latitude, budget),
        plan_(std::move(plan)),
        final_trials_(trials),
        corners_(trials.draw),
        unit_(latitude.reach(plan_) + latitude.time.epsilon),
        random_(trials.seed) {}

  std::optional<pddl::Plan> run() && {
    constexpr std::size_t kFirstTrials = 4;
    keep({});
    if (latitude_.has_ranges) {
      for (const Draw draw : {Draw::longest, Draw::shortest}) keep(fresh_trial(draw));
    }
    while (trials_.size() < kFirstTrials) keep(fresh_trial(corners_));
    // Near the limits of what is possible, moves of single steps are of no use.
    if (!(corners_ == Draw::extreme && settle(&Retimer::mend)) && !settle(&Retimer::centre))
      return std::nullopt;
    return rehearsal_.carried_out(plan_);
  }

 private:
  struct Trial {
    Delays delays{};
    std::size_t progress = 0;
  };

  std::size_t most_checks() const { return kLeastChecks + kMostStepsChecked / (plan_.steps.size() + 20); }
  bool has_checks_left() const { return checks_ < most_checks(); }
  Trial fresh_trial(Draw draw) { return {Delays::drawn(latitude_, plan_, draw, random_)}; }

  /// Applies the remedy until no trial breaks the plan.
  bool settle(bool (Retimer::*remedy)(const Trial&)) {
    for (checks_ = 0; has_checks_left();) {
      const auto worst = std::ranges::min_element(trials_, {}, &Trial::progress);
      if (worst->progress < kWhole) {
        if (!(this->*remedy)(Trial(*worst))) break;  // A copy, since a remedy changes the trials.
      } else if (!find_breaking_trial()) {
        return true;
      }
    }
    return false;
  }

  void keep(Trial trial) {
    trial.progress = progress_of(plan_, trial);
    trials_.push_back(std::move(trial));
  }

  bool find_breaking_trial() {
    if (trials_.size() == kMostTrialsKept) trials_.erase(trials_.begin() + 1);
    for (std::size_t i = 0; i < kQuickTrials; ++i) {
      keep(fresh_trial(corners_));
      if (trials_.back().progress < kWhole) return true;
      trials_.pop_back();
    }
    return std::ranges::any_of(std::array{corners_, Draw::uniform}, [&](Draw draw) {
      final_trials_.draw = draw;
      final_trials_.seed = random_.below(SIZE_MAX);
      const Survival survival = try_jitter(latitude_, plan_, final_trials_, budget_);
      checks_ += kChecksPerFinalTry;  // These come close to an answer, so they count for less.
      if (!survival.breakages.empty()) keep({survival.breakages.front().delays});
      return !survival.breakages.empty();
    });
  }

  /// The plan as it is also fails where interfering steps could meet.
  validation::Verdict verdict_on(const pddl::Plan& delayed, const Trial& trial, bool finds_causes) {
    const bool is_as_written = trial.delays.steps.empty();
    validation::Verdict verdict = rehearsal_.checker.check(
        delayed, {.finds_causes = finds_causes, .slack = is_as_written ? latitude_.slack : 0});
    if (!verdict.valid || !is_as_written || !latitude_.has_ranges) return verdict;
    for (const auto& [earlier, later, lead] :
         separations_of(latitude_, delayed, dependencies_of(latitude_, delayed, rehearsal_.checker))) {
      if (lead <= pddl::kTimeTolerance) continue;
      verdict.valid = false;
      verdict.time = pddl::round_time(later.time);
      verdict.failed_step = later.step ? later.step : earlier.step;
      break;
    }
    return verdict;
  }

  /// How many starts and ends come before the failure.
  std::size_t progress_of(const pddl::Plan& plan, const Trial& trial) {
    ++checks_;
    const pddl::Plan delayed = rehearsal_.carried_out(plan, trial.delays);
    const validation::Verdict verdict = verdict_on(delayed, trial, false);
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
    const std::vector<std::size_t> suspects =
        suspects_of(verdict_on(rehearsal_.carried_out(plan_, worst.delays), worst, true));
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

  bool centre(const Trial& /*worst*/) {
    std::vector<Delays> delays;
    for (const Trial& trial : trials_) delays.push_back(trial.delays);
    std::size_t runs_left = most_checks() - checks_;
    const std::optional<pddl::Plan> plan = centred(latitude_, plan_, delays, runs_left, budget_);
    checks_ = most_checks() - runs_left;
    if (!plan || *plan == plan_) return false;
    plan_ = *plan;
    for (Trial& trial : trials_) trial.progress = progress_of(plan_, trial);
    return true;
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

  const Latitude& latitude_;
  const Budget& budget_;
  Rehearsal rehearsal_;
  pddl::Plan plan_;
  Jitter final_trials_;
  Draw corners_;
  double unit_;
  Random random_;
  std::vector<Trial> trials_;  ///< The first is the plan as it is.
  std::size_t checks_ = 0;
};

}  // namespace

std::optional<pddl::Plan> retime(const Latitude& latitude, const pddl::Plan& plan, const Jitter& trials,
                                 const Budget& budget) {
  return Retimer(latitude, plan, trials, budget).run();
}

}  // namespace skua::slack
