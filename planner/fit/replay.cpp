#include "planner/fit/replay.h"

#include <algorithm>
#include <stdexcept>

#include "planner/validate/passage.h"
#include "support/ranges.h"

namespace skua::fitting {
namespace {

using validation::Snap;
using validation::Test;

/// Ends a run whose values make it far more work than the first was.
struct Runaway : std::exception {};

void drop_undefined(validation::Change& change, const validation::Values& values) {
  std::erase_if(change.numeric, [&](const validation::NumericChange& each) {
    return !std::isfinite(pddl::apply(each.update, values[each.target], each.value.in(values)));
  });
  for (validation::Change& part : change.conditional) drop_undefined(part, values);
}

}  // namespace

class Replay::Run {
 public:
  Run(Replay& replay, Course& course)
      : replay_(replay),
        course_(course),
        execution_(replay.world_, replay.time_.is_discrete(), nullptr, replay.counting_),
        next_(replay.order_.begin()) {
    settle();
  }

  void happen_until(double time) {
    const auto end = replay_.order_.end();
    while (next_ != end && next_->snap->time <= time + validation::kSameHappening) {
      const double now = next_->snap->time;
      pass(execution_, now);
      // Measured times put an end and the start that it allows together, so they go one after another.
      do {
        happen(*next_++);
      } while (next_ != end && next_->snap->time <= now + validation::kSameHappening &&
               (!replay_.time_.is_discrete() || next_->snap->cause == Snap::Cause::timed));
      settle();
    }
  }

  double read(const Probe& probe) {
    happen_until(probe.time);
    const double delta = replay_.time_.delta;
    const double last_step = pddl::round_time(std::floor(pddl::just_after(probe.time) / delta) * delta);
    if (!replay_.time_.is_discrete() || probe.time < last_step + pddl::kTimeTolerance) {
      pass(execution_, probe.time);
      return execution_.values()[probe.fluent];
    }
    // A reading must not split a step of the discrete model.
    pass(execution_, last_step);
    validation::Execution aside = execution_;
    pass(aside, probe.time);
    return aside.values()[probe.fluent];
  }

  void restart(const Pieces& pieces, std::size_t piece, std::span<const double> starts) {
    happen_until(pieces.times[piece]);
    pass(execution_, pieces.times[piece]);
    if (pieces.watch) pieces.watch(piece, execution_.facts(), execution_.values());
    validation::Moves moves;
    std::size_t place = piece * pieces.fluents.size();
    for (const FluentSlot fluent : pieces.fluents) {
      course_.arrivals[place] = execution_.values()[fluent];
      const double start = starts[place] + (pieces.adds ? course_.arrivals[place] : 0);
      if (std::isfinite(start)) moves.emplace_back(fluent, start);
      ++place;
    }
    std::ranges::sort(moves);
    execution_.move_to({execution_.time}, moves);
    if (!replay_.time_.is_discrete()) settle();
  }

 private:
  void note(const std::string& reason) {
    if (!course_.fault) course_.fault = Fault{execution_.time, reason};
  }

  void settle() {
    try {
      execution_.settle();
    } catch (const validation::Failure& failure) {
      note(failure.reason);
    }
  }

  void flow(validation::Execution& execution, double until) {
    constexpr double kOneStep = 1e18;
    const double size = 1 + static_cast<double>(execution.sources().size()) / 4;
    if (replay_.time_.is_discrete()) {
      replay_.spend(size * std::ceil((until - execution.time) / replay_.time_.delta) / 2);
      validation::pass_in_steps(execution, until, replay_.time_.delta);
    } else if (replay_.has_steady_rates_) {
      replay_.spend(size / 2);
      validation::pass_in_steps(execution, until, kOneStep);  // Which is exact, and much quicker.
    } else {
      replay_.spend(6 * size);
      validation::pass_continuously(execution, until);
    }
  }

  void pass(validation::Execution& execution, double until) {
    while (execution.time < until) {
      try {
        return flow(execution, until);
      } catch (const validation::Failure& failure) {
        constexpr double kWorkOfFailure = 50;
        replay_.spend(kWorkOfFailure);
        note(failure.reason);
      }
      const auto broken = std::ranges::find_if(execution.running, [&](const validation::Activity* activity) {
        return find_undefined(activity->flow, execution.judge()) != nullptr;
      });
      broken == execution.running.end() ? execution.move_to({until}) : execution.finish(*broken);
    }
  }

  void fill_in_spans(Test& test, const validation::Activity& activity) const {
    if (test.kind == Test::Kind::over_all)
      test.kind = execution_.lapsed.contains(&activity.spans[test.span]) ? Test::Kind::any : Test::Kind::all;
    for (Test& child : test.children) fill_in_spans(child, activity);
  }

  void fill_in_spans(validation::Change& change, const validation::Activity& activity) const {
    fill_in_spans(change.condition, activity);
    for (validation::Change& part : change.conditional) fill_in_spans(part, activity);
  }

  void start(const Step& step, Snap& snap) {
    if (!step.flow.conditional.empty() || !step.ending.conditional.empty()) {
      fix_at_start(snap.activity->flow = step.flow, execution_.judge());
      fix_at_start(snap.end->change = step.ending, execution_.judge());
    }
    execution_.start(*snap.activity);
  }

  void happen(const Entry& entry) {
    replay_.spend(1);
    Snap& snap = *entry.snap;
    const validation::Judge judge = execution_.judge();
    for (const Test& written : snap.duration.children) {
      const Test* const bound = validation::present_bound(written, judge);
      if (bound != nullptr && bound->comparison == pddl::Comparison::equal && snap.step)
        course_.durations[*snap.step] = bound->sides[1].in(execution_.values());
    }
    if (snap.cause == Snap::Cause::start) start(*entry.step, snap);
    if (snap.cause == Snap::Cause::end) {
      fill_in_spans(snap.change, *snap.activity);
      execution_.finish(snap.activity.get());
    }
    const auto completion =
        std::ranges::find_if(snap.completions, [&](const Snap& each) { return judge.holds(each.condition); });
    const validation::Change* change =
        completion == snap.completions.end() ? &snap.change : &completion->change;
    validation::Change defined;
    if (find_undefined(*change, judge) != nullptr) {
      note("an effect of " + snap.title() + " has no value");
      drop_undefined(defined = *change, execution_.values());
      change = &defined;
    }
    execution_.apply({&change, 1});
  }

  Replay& replay_;
  Course& course_;
  validation::Execution execution_;
  std::vector<Entry>::const_iterator next_;
};

Replay::Replay(const pddl::Task& task, const Record& record, const pddl::TimeModel& time,
               const Budget& budget)
    : time_(time),
      counting_({.pause =
                     [this, &budget] {
                       constexpr double kWorkBetweenChecks = 120;
                       budget.check();
                       spend(kWorkBetweenChecks);
                       return Seconds();
                     }}),
      world_(task, counting_),
      step_count_(record.done.steps.size()) {
  for (std::size_t i = 0; i < step_count_; ++i)
    add(snap_of(world_, record.done.steps[i], i), std::ranges::count(record.aborted, i) > 0);
  for (const pddl::TimedEffect& timed : task.problem.timed_effects) add(snap_of(world_, timed), false);
  std::ranges::stable_sort(order_, {}, [](const Entry& entry) {
    return std::pair(entry.snap->is_instant ? entry.step->snap.rank() : entry.snap->rank(),
                     entry.snap->is_instant);
  });
  pddl::Expression read{.kind = pddl::Expression::Kind::fluent};
  for (const Reading& reading : record.readings) {
    read.fluent = reading.fluent;
    probes_.push_back({reading.time, world_.number(read, {}).fluent});
  }
  world_.instantiate_rules();
  world_.constraints.clear();
  world_.promises.clear();
  for (const validation::Rule& rule : world_.events) influences_.push_back({{&rule.condition}, &rule.change});
  for (const validation::Rule& rule : world_.processes)
    influences_.push_back({{&rule.condition}, &rule.change, true});
  given_ = world_.initial_values;
  has_steady_rates_ = find_steady_rates();
  work_ = 0;
}

void Replay::add(Snap snap, bool is_aborted) {
  if (!snap.defect.empty()) throw std::invalid_argument(snap.name + ' ' + snap.defect);
  Step& step = steps_.emplace_back(Step{std::move(snap)});
  Snap& start = step.snap;
  order_.push_back({&step, &start});
  influences_.push_back({{}, &start.change});
  for (const Snap& each : start.completions) influences_.push_back({{&start.condition}, &each.change});
  if (!start.end) return;
  start.activity->invariant = {};
  if (is_aborted) {
    start.end->change = {};
    start.duration = start.end->duration = {};
  }
  step.flow = start.activity->flow;
  step.ending = start.end->change;
  order_.push_back({&step, start.end.get()});
  influences_.push_back({{}, &step.flow, true});
  influences_.push_back({{}, &step.ending});
  for (const Test& span : start.activity->spans) influences_.back().conditions.push_back(&span);
}

bool Replay::find_steady_rates() const {
  bool is_steady = true;
  const auto look_at = [&](const auto& formula) {
    is_steady = is_steady && !reads_any(formula, [&](auto slot) { return world_.flows(slot); });
  };
  for (const Influence& influence : influences_) {
    for (const Test* condition : influence.conditions) look_at(*condition);
    if (!influence.is_flow) continue;
    influence.change->for_each_part([&](const validation::Change& part) {
      look_at(part.condition);
      for (const validation::NumericChange& rate : part.numeric) look_at(rate.value);
    });
  }
  return is_steady;
}

std::vector<FluentSlot> Replay::read_by_duration(std::size_t step) const {
  std::vector<FluentSlot> fluents;
  const Snap& start = steps_[step].snap;
  if (!start.end) return fluents;
  for (const Test* bounds : {&start.duration, &std::as_const(start.end->duration)}) {
    bounds->for_each_leaf([&](const Test& bound) {
      if (bound.comparison == pddl::Comparison::equal) append(fluents, fluents_of(bound));
    });
  }
  return fluents;
}

void Replay::spend(double work) {
  work_ += work;
  if (work_ > most_work_) throw OutOfWork();
  if (work_ > run_ends_by_) throw Runaway();
}

Course Replay::run(const validation::Values& initial, std::span<const Probe> probes, double until,
                   const Pieces& pieces, std::span<const double> starts) {
  const auto undefined = [](std::size_t count) { return std::vector(count, pddl::kUndefined); };
  Course course{undefined(probes.size()), undefined(step_count_), undefined(starts.size())};
  world_.initial_values = initial;
  const double work_before = work_;
  run_ends_by_ = work_ + most_work_in_run_;
  try {
    spend(static_cast<double>(initial.size() + probes.size()) / 30);
    Run run(*this, course);
    std::size_t piece = 0;
    for (std::size_t i = 0; i < probes.size() && probes[i].time <= until; ++i) {
      while (piece < pieces.times.size() && pieces.times[piece] <= probes[i].time)
        run.restart(pieces, piece++, starts);
      course.probed[i] = run.read(probes[i]);
    }
    run.happen_until(until);
  } catch (const Runaway&) {
    course.fault = Fault{until, "the model changes too fast to follow"};
  } catch (const OutOfWork&) {
    run_ends_by_ = HUGE_VAL;
    throw;
  }
  run_ends_by_ = HUGE_VAL;
  constexpr double kWorkToSpare = 50'000;
  if (std::isinf(most_work_in_run_)) most_work_in_run_ = kWorkToSpare + 20 * (work_ - work_before);
  return course;
}

}  // namespace skua::fitting
