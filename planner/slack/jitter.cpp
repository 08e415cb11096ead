#include "planner/slack/jitter.h"

#include <algorithm>
#include <map>

#include "planner/pddl/duration_rounding.h"
#include "planner/slack/course.h"
#include "support/hash.h"
#include "support/parallel.h"

namespace skua::slack {
namespace {

Draw draw_of_trial(const Latitude& latitude, const Jitter& jitter, std::size_t trial) {
  if (!latitude.has_ranges || trial > 1) return jitter.draw;
  return trial == 0 ? Draw::longest : Draw::shortest;
}

}  // namespace

Delays Delays::drawn(const Latitude& latitude, const pddl::Plan& plan, Draw draw, Random& random) {
  const bool is_uniform = draw == Draw::uniform;
  const double slack = latitude.slack * (draw == Draw::near_extreme ? kNearShare : 1);
  const auto pick = [&](double least, double most, double chance_of_most) {
    if (is_uniform) return random.between(least, most);
    return random.chance(chance_of_most) ? most : least;
  };
  Delays delays{std::vector<Step>(plan.steps.size()), !is_uniform && random.chance(0.5)};
  for (Step& step : delays.steps) step.shift = pick(-slack, slack, 0.5);
  // Overruns add up, so some trials should have many and some few.
  double share_of_longest = draw == Draw::longest ? 1 : 0;
  if (draw == Draw::extreme && latitude.has_ranges) share_of_longest = random.between(0, 1);
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    const Latitude::Play play = latitude.play_of(plan.steps[i]);
    if (play.end_moves) delays.steps[i].end_shift = pick(-slack, slack, 0.5);
    if (play.range != Range{})
      delays.steps[i].factor = pick(play.range.least, play.range.most, share_of_longest);
  }
  return delays;
}

pddl::Plan with_end_of(const pddl::Plan& plan, pddl::Plan changed) {
  changed.end_time = std::max(pddl::last_end_of(changed), ends_in_wait(plan) ? plan.end_time.value_or(0) : 0);
  return changed;
}

Rehearsal::Rehearsal(const Latitude& latitude, const Budget& budget)
    : checker(latitude.lenient, latitude.time, budget), latitude_(latitude), budget_(budget) {}

Rehearsal::~Rehearsal() = default;

pddl::Plan Rehearsal::carried_out(const pddl::Plan& plan, const Delays& delays) {
  pddl::Plan moved = plan;
  const auto delay_of = [&](std::size_t i) {
    return delays.steps.empty() ? Delays::Step{} : delays.steps[i];
  };
  const auto set_duration = [&](std::size_t i, double fixed) {
    const Delays::Step delay = delay_of(i);
    double duration = fixed * delay.factor;
    // However its two ends move, a short action keeps them in order.
    if (delay.end_shift)
      duration = std::max({fixed + *delay.end_shift - (moved.steps[i].time - plan.steps[i].time), fixed / 2,
                           std::min(fixed, latitude_.time.epsilon)});
    return moved.steps[i].duration.emplace(pddl::round_time(duration));
  };
  bool follows_state = false;
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    const pddl::PlanStep& step = plan.steps[i];
    const Latitude::Play play = latitude_.play_of(step);
    moved.steps[i].time = std::max(0.0, pddl::round_time(step.time + delay_of(i).shift));
    if (play.is_fixed) set_duration(i, step.duration.value_or(0));
    follows_state |= play.follows_state;
  }
  if (follows_state) {
    // With no epsilon, steps that come too close do not end the run.
    const pddl::TimeModel time{latitude_.time.kind, latitude_.time.delta, 0};
    if (!course_) course_ = std::make_unique<Course>(latitude_.task, time, budget_);
    course_->load(moved);
    course_->run({.duration = [&](std::size_t i, double fixed) {
      const double written = plan.steps[i].duration.value_or(0);
      const bool is_rounded =
          std::abs(fixed - written) < pddl::kDurationRounding * std::min(1.0, written) - pddl::kTimeTolerance;
      return set_duration(i, is_rounded || !latitude_.play_of(plan.steps[i]).follows_state ? written : fixed);
    }});
  }
  moved = with_end_of(plan, std::move(moved));
  if (delays.keeps_end) moved.end_time = std::max(moved.end_time, plan.end_time);
  return moved;
}

Survival try_jitter(const Latitude& latitude, const pddl::Plan& plan, const Jitter& jitter,
                    const Budget& budget) {
  constexpr std::size_t kMostExplained = 10;
  const auto delays_of = [&](std::size_t trial) {
    Random random(mix_hash(jitter.seed, trial));
    return Delays::drawn(latitude, plan, draw_of_trial(latitude, jitter, trial), random);
  };
  struct Trial {
    bool is_valid = false;
    std::optional<std::size_t> failed_step;
  };
  std::vector<Trial> trials(jitter.trials);
  const std::size_t threads = thread_count(jitter.threads);
  run_in_parallel(threads, threads, [&](std::size_t first) {
    Rehearsal rehearsal(latitude, budget);
    for (std::size_t trial = first; trial < trials.size(); trial += threads) {
      const validation::Verdict verdict =
          rehearsal.checker.check(rehearsal.carried_out(plan, delays_of(trial)));
      trials[trial] = {verdict.valid, verdict.failed_step};
    }
  });

  Survival survival{trials.size(), 0, {}};
  std::map<std::optional<std::size_t>, std::vector<std::size_t>> broken_by;
  for (std::size_t trial = 0; trial < trials.size(); ++trial)
    trials[trial].is_valid ? void(++survival.survived)
                           : broken_by[trials[trial].failed_step].push_back(trial);
  for (const auto& [step, broken] : broken_by)
    survival.breakages.push_back({step, broken.size(), delays_of(broken.front())});
  std::ranges::stable_sort(survival.breakages, std::greater(), &Breakage::trials);
  Rehearsal rehearsal(latitude, budget);
  for (std::size_t i = 0; i < survival.breakages.size(); ++i) {
    Breakage& breakage = survival.breakages[i];
    breakage.example = rehearsal.checker.check(rehearsal.carried_out(plan, breakage.delays),
                                               {.finds_causes = i < kMostExplained});
  }
  return survival;
}

}  // namespace skua::slack
