#include "planner/validate/accepting_epsilon.h"

#include <algorithm>

#include "support/ranges.h"

namespace skua::validation {
namespace {

std::vector<double> happening_times(const pddl::Task& task, const pddl::Plan& plan) {
  std::vector<double> times;
  for (const pddl::PlanStep& step : plan.steps) {
    times.push_back(step.time);
    if (step.duration) times.push_back(pddl::round_time(step.time + *step.duration));
  }
  for (const pddl::TimedEffect& timed : task.problem.timed_effects) times.push_back(timed.time);
  sort_unique(times);
  return times;
}

/// The distances below `epsilon` from earlier happenings to `time`, widest first.
std::vector<double> gaps_before(const std::vector<double>& times, double time, double epsilon) {
  std::vector<double> gaps;
  for (auto earlier = std::ranges::lower_bound(times, time - epsilon);
       earlier != times.end() && *earlier < time; ++earlier) {
    const double gap = pddl::round_time(pddl::time_between(*earlier, time));
    if (gap >= kLeastEpsilon && gap < epsilon) gaps.push_back(gap);
  }
  return gaps;
}

}  // namespace

// The largest epsilon that will do is the most use, so it is lowered no further than each failure asks.
// That could take a trial for each step, so after a few it goes straight to the closest pair of happenings.
std::optional<double> accepting_epsilon(const pddl::Task& task, const pddl::Plan& plan, pddl::TimeModel model,
                                        Verdict verdict, const Budget& budget) {
  constexpr int kMostTrials = 8;
  if (verdict.valid || model.is_discrete()) return std::nullopt;
  const std::vector<double> times = happening_times(task, plan);
  for (int trial = 1; trial <= kMostTrials && !verdict.model_error; ++trial) {
    const std::vector<double> gaps = gaps_before(times, verdict.time, model.epsilon);
    if (gaps.empty()) break;
    model.epsilon = gaps.front();
    for (std::size_t i = 1; trial == kMostTrials && i < times.size(); ++i)
      model.epsilon = std::clamp(pddl::round_time(pddl::time_between(times[i - 1], times[i])), kLeastEpsilon,
                                 model.epsilon);
    verdict = validate(task, plan, model, nullptr, budget);
    if (verdict.valid) return model.epsilon;
  }
  return std::nullopt;
}

}  // namespace skua::validation
