#include "planner/execute/calibration.h"

#include <algorithm>
#include <span>

#include "planner/execute/lookahead.h"
#include "planner/fit/fit.h"

namespace skua::execution {
namespace {

/// A longer record would make an answer slow, and says little more.
constexpr std::size_t kMostReadingsFitted = 3000;
/// The first drift is often too slight to name its cause. After this many fits in vain, they grow rarer.
constexpr std::size_t kFreeMisses = 4;
constexpr std::size_t kMostMisses = kFreeMisses + 5;
constexpr double kMostFittingWork = 3e5;

void add_deed(fitting::Record& record, const Deed& deed, pddl::PlanStep step, const Situation& start,
              double now) {
  step.time = pddl::round_time(std::max(0.0, deed.step.time - start.now()));
  if (deed.step.duration) {
    double end = deed.step.time + *deed.step.duration;
    if (deed.end == Deed::End::not_yet) end = std::max(end, now + start.time_model().epsilon);
    step.duration = pddl::round_time(end - start.now() - step.time);
  }
  if (deed.end == Deed::End::aborted && deed.step.duration)
    record.aborted.push_back(record.done.steps.size());
  record.done.steps.push_back(std::move(step));
}

}  // namespace

void Calibration::restart(const Situation& situation, const History& history) {
  start_ = situation;
  first_deed_ = history.deeds.size();
  first_reading_ = history.readings.size();
  effects_.clear();
  changed_.clear();
}

std::vector<Calibration::Change> Calibration::refit(const Situation& situation, const History& history,
                                                    const Budget& budget) {
  if (history.readings.size() - first_reading_ > kMostReadingsFitted) restart(situation, history);
  if (drifts_ < std::size_t{1} << (std::max(misses_, kFreeMisses) - kFreeMisses) ||
      first_reading_ == history.readings.size() || !situation.has_time())
    return {};
  drifts_ = 0;
  const auto since_start = [&](double time) { return pddl::round_time(std::max(0.0, time - start_.now())); };
  const Lookahead past(start_, {}, budget);
  pddl::Task task = past.task();
  task.problem.objects = situation.task().problem.objects;
  for (const auto& [time, effect] : effects_)
    task.problem.timed_effects.push_back({since_start(time), effect});
  std::ranges::stable_sort(task.problem.timed_effects, {}, &pddl::TimedEffect::time);

  fitting::Record record;
  for (std::size_t i = 0; i < start_.running().size(); ++i)
    add_deed(record, history.deeds[start_.running()[i].id], past.resumptions()[i], start_, situation.now());
  for (std::size_t i = first_deed_; i < history.deeds.size(); ++i) {
    const Deed& deed = history.deeds[static_cast<StepId>(i)];
    add_deed(record, deed, deed.step, start_, situation.now());
  }
  for (const Reading& reading : std::span(history.readings).subspan(first_reading_))
    record.readings.push_back({since_start(reading.time), reading.fluent, reading.value});
  const fitting::Options options{
      .reads_durations = false, .time = start_.time_model(), .most_work = kMostFittingWork};
  const fitting::Fit fit = fitting::fit(task, record, options, budget);

  std::vector<Change> changes;
  if (fit.explained) {
    std::vector<pddl::Fluent> cleared = std::exchange(changed_, {});
    for (const fitting::Change& each : fit.changed) {
      changed_.push_back(each.constant);
      std::erase(cleared, each.constant);
      if (std::abs(each.value - situation.value(each.constant)) >
          std::max(each.error / 2, 1e-6 * std::abs(each.value)))
        changes.push_back({each.constant, {each.value, each.was, each.error}});
    }
    for (const pddl::Fluent& fluent : cleared)
      changes.push_back({fluent, {start_.value(fluent), start_.value(fluent), 0}});
  } else {
    restart(situation, history);
  }
  misses_ = changes.empty() ? std::min(misses_ + 1, kMostMisses) : 0;
  return changes;
}

}  // namespace skua::execution
