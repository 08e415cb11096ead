#include "planner/slack/jitter.h"

#include <algorithm>
#include <map>

#include "support/hash.h"
#include "support/parallel.h"

namespace skua::slack {

Delays Delays::uniform(std::size_t steps, double most, Random& random) {
  Delays delays{std::vector<double>(steps)};
  for (double& shift : delays.shifts) shift = random.between(-most, most);
  return delays;
}

Delays Delays::extreme(std::size_t steps, double most, Random& random) {
  Delays delays{std::vector<double>(steps), random.chance(0.5)};
  for (double& shift : delays.shifts) shift = random.chance(0.5) ? most : -most;
  return delays;
}

pddl::Plan Delays::applied_to(pddl::Plan plan) const {
  const bool has_fixed_end = keeps_end || plan.end_time > pddl::just_after(pddl::last_end_of(plan));
  for (std::size_t i = 0; i < plan.steps.size(); ++i)
    plan.steps[i].time = std::max(0.0, pddl::round_time(plan.steps[i].time + shifts[i]));
  plan.end_time = std::max(pddl::last_end_of(plan), has_fixed_end ? plan.end_time.value_or(0) : 0);
  return plan;
}

Survival try_jitter(const pddl::Task& task, const pddl::Plan& plan, const pddl::TimeModel& time,
                    const Jitter& jitter, const Budget& budget) {
  constexpr std::size_t kMostExplained = 10;
  const auto delays_of = [&](std::size_t trial) {
    Random random(mix_hash(jitter.seed, trial));
    return jitter.draw(plan.steps.size(), jitter.most, random);
  };
  struct Trial {
    bool is_valid = false;
    std::optional<std::size_t> failed_step;
  };
  std::vector<Trial> trials(jitter.trials);
  const std::size_t threads = thread_count(jitter.threads);
  run_in_parallel(threads, threads, [&](std::size_t first) {
    validation::Checker checker(task, time, budget);
    for (std::size_t trial = first; trial < trials.size(); trial += threads) {
      const validation::Verdict verdict = checker.check(delays_of(trial).applied_to(plan));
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
  validation::Checker checker(task, time, budget);
  for (std::size_t i = 0; i < survival.breakages.size(); ++i) {
    Breakage& breakage = survival.breakages[i];
    breakage.example = checker.check(breakage.delays.applied_to(plan), {.finds_causes = i < kMostExplained});
  }
  return survival;
}

}  // namespace skua::slack
