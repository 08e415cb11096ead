#include "planner/timeline/schedule.h"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "support/ranges.h"

namespace skua::timeline {
namespace {

/// A wait aims this far past a boundary, so that it gets there although the flow bends.
constexpr double kAimPast = 1e-5;

}  // namespace

Schedule::Schedule(const Task& source, const Budget& budget)
    : task(source),
      dynamics(source),
      poller(budget),
      totals_{{source.earliest_end, {}, source.cost_at_first}},
      is_stale_(source.subsystems.size()),
      track_costs_(source.subsystems.size()) {
  for (Variable variable = 0; variable < task.initial.size(); ++variable)
    lines_.emplace_back(task.initial[variable] != 0, task.timed_writes[variable], task.epsilon);
  for (const SubsystemId id : task.subsystems.ids()) tracks_.add({task, id, steps_, dynamics});
}

void Schedule::put(const Step& step) {
  poller.tick();
  const auto place = static_cast<StepIndex>(steps_.size());
  const Action& action = task.actions[step.action];
  steps_.push_back(step);
  Totals totals = totals_.back();
  totals.cost += action.cost;
  if (action.kind != Action::Kind::probe || step.action == task.end) {
    for (const Use& use : action.uses) lines_[use.variable].add(use, step, place);
    if (step.time_of(kEnd) > totals.horizon) totals = {step.time_of(kEnd), {place, kEnd}, totals.cost};
  }
  totals_.push_back(totals);
  for (const Part& part : action.parts) {
    tracks_[part.subsystem].add(part, place, action.kind == Action::Kind::durative);
    if (!is_stale_[part.subsystem]) stale_.push_back(part.subsystem);
    is_stale_[part.subsystem] = true;
  }
  dynamics.work += 10 + 4 * action.uses.size() + 4 * action.parts.size();
}

void Schedule::pop() {
  const auto place = static_cast<StepIndex>(steps_.size() - 1);
  const Action& action = action_at(place);
  if (action.kind != Action::Kind::probe || steps_.back().action == task.end) {
    for (const Use& use : action.uses) lines_[use.variable].remove(use, place);
  }
  for (const Part& part : action.parts) {
    tracks_[part.subsystem].remove(place, action.kind == Action::Kind::durative);
    if (!is_stale_[part.subsystem]) stale_.push_back(part.subsystem);
    is_stale_[part.subsystem] = true;
  }
  totals_.pop_back();
  steps_.pop_back();
}

void Schedule::truncate(std::size_t count) {
  while (steps_.size() > count) pop();
}

void Schedule::restore(const Steps& steps, std::size_t from) {
  assert(from <= steps_.size() && "the steps before it are the same");
  truncate(from);
  for (const Step& step : std::span(steps).subspan(from)) put(step);
}

Track& Schedule::track(SubsystemId id) {
  Track& track = tracks_[id];
  if (!is_stale_[id]) return track;
  is_stale_[id] = false;
  if (!track.is_up_to_date()) track.simulate();
  track.violations().empty() ? void(violated_.erase(id)) : void(violated_.insert(id));
  track_costs_[id] = track.cost();
  return track;
}

void Schedule::refresh() {
  for (const SubsystemId id : stale_) track(id);
  stale_.clear();
}

double Schedule::cost() {
  refresh();
  dynamics.work += track_costs_.size() / 8;
  return std::accumulate(track_costs_.begin(), track_costs_.end(),
                         totals_.back().cost + task.cost_per_time * horizon());
}

std::vector<Margin> Schedule::violations() {
  refresh();
  std::vector<Margin> found;
  for (const SubsystemId id : violated_) {
    const auto first = static_cast<std::ptrdiff_t>(found.size());
    for (const Margin& each : tracks_[id].violations()) {
      const auto same =
          std::ranges::find(found.begin() + first, found.end(), each.condition, &Margin::condition);
      same == found.end() ? found.push_back(each) : void(same->value = std::min(same->value, each.value));
    }
  }
  std::ranges::stable_sort(found, {}, &Margin::time);
  return found;
}

bool Schedule::provides(Literal literal) {
  const LiteralUse& use = task.literals[literal];
  const Line& line = lines_[fact_of(literal)];
  if (!use.emerges_in)
    return use.is_lent ? line.is_ever(truth_of(literal)) : line.comes_to(truth_of(literal));
  track(*use.emerges_in).load();
  return (dynamics.value(fact_of(literal)) != 0) == truth_of(literal);
}

bool Schedule::has_lapsed(Literal literal) {
  const std::optional<SubsystemId> home = task.literals[literal].lapses_in;
  if (home) track(*home).load();
  return home && (dynamics.value(fact_of(literal)) != 0) != truth_of(literal);
}

bool Schedule::fit(Step& step, Line::Wait from) {
  const Action& action = task.actions[step.action];
  const auto all = [](const Use& /*use*/) { return true; };
  const auto [shortest, longest] = action.bounds;
  from = earliest(action, from, shortest || longest ? action.duration.least : step.duration, all);
  // A duration that depends on the state is known only once the start is.
  constexpr int kMostRounds = 20;
  for (int round = 0; (shortest || longest) && from.start != HUGE_VAL; ++round) {
    if (round == kMostRounds) return false;
    track(action.bounds_in).load(from.start);
    dynamics.bind(step);
    if (longest) step.duration = std::fmin(step.duration, dynamics.value(*longest));
    if (shortest) step.duration = std::fmax(step.duration, dynamics.value(*shortest));
    step.duration = std::clamp(step.duration, action.duration.least, action.duration.most);
    const double before = from.start;
    from = earliest(action, from, step.duration, all);
    if (from.start == before) break;
  }
  step.start = from.start;
  step.cause = from.cause;
  step.held_end = from.held_end;
  return std::isfinite(step.time_of(kEnd));
}

/// Keeps the step, unless it causes a violation that is not excused. It then returns the first, whose
/// `entry` is no longer valid.
std::optional<Margin> Schedule::attempt(const Step& step) {
  put(step);
  std::optional<Margin> first;
  const std::vector<Part>& parts = task.actions[step.action].parts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (excuses_[i] == Excuse::all || (awaited_ && awaited_ != parts[i].subsystem)) continue;
    Track& own = tracks_[parts[i].subsystem];
    const Margin* found = own.simulate(&known_);
    if (found == nullptr || (excuses_[i] == Excuse::crossings && found->is_crossing) ||
        (first && first->time <= found->time))
      continue;
    first = *found;
    if (found->owner != kNoStep) first->time = own.time_of(own.entries()[found->entry]);
  }
  if (first) pop();
  return first;
}

/// The next start that is worth a try. `stride` grows if it is only a guess.
std::optional<Line::Wait> Schedule::wait_against(const Step& step, const Margin& violation, double& stride) {
  const Subsystem& subsystem = task.subsystems[violation.subsystem];
  const Track& own = tracks_[violation.subsystem];
  const auto point_before = [&](double time) {
    const std::size_t next = own.first_after(time);
    return next == 0 ? Point{} : own.entries()[next - 1].point;
  };
  // A constraint that fails before the step or after it is for other steps to keep.
  if (violation.owner == kNoStep &&
      (violation.time < step.start - task.epsilon || violation.time > step.time_of(kEnd) + task.epsilon))
    return std::nullopt;
  // So is a part of the goal that was reached before.
  if (violation.owner < steps_.size() && action_at(violation.owner).kind == Action::Kind::probe)
    return std::nullopt;
  if (violation.owner < steps_.size()) {
    const Point after{
        violation.owner,
        violation.is_invariant || violation.time > steps_[violation.owner].start ? kEnd : kStart};
    return Line::Wait{std::max(steps_[after.step].time_of(after.end), step.start) + task.epsilon, after};
  }
  const std::size_t end = !violation.is_invariant && violation.time > step.start ? kEnd : kStart;
  const std::size_t next = own.first_after(step.time_of(end) + kTimeNoise);
  std::optional<Line::Wait> wait;
  if (next < own.entries().size())
    wait = {own.time_of(own.entries()[next]) + task.epsilon - (end == kEnd ? step.duration : 0),
            own.entries()[next].point, end};
  if (subsystem.flowing.size() == 1 || !(wait || subsystem.minds_time())) return wait;

  Step later = step;
  later.start += task.epsilon;
  const std::optional<Margin> then = attempt(later);
  if (!then) pop();
  const double gain =
      then && then->condition == violation.condition ? then->value - violation.value : -violation.value;
  if (gain > 1e-12) {
    const double start =
        step.start + std::max(task.epsilon, (kAimPast - violation.value) / gain * task.epsilon);
    return wait && wait->start < start ? wait : Line::Wait{start, point_before(step.start)};
  }
  // One fluent that moves away from its bound does not come back by itself.
  const bool is_plain = subsystem.flowing.size() == 2 && subsystem.events.empty() &&
                        task.formulas[violation.condition].kind == ground::Condition::Kind::comparison;
  constexpr double kLongestStride = 100;
  if (wait || is_plain || !own.is_flowing() || stride > kLongestStride * task.usual_duration) return wait;
  return Line::Wait{step.start + (stride *= 3), point_before(step.start)};
}

/// Moves the last step back towards a time at which it causes a violation.
void Schedule::close_in(double too_soon) {
  Step good = steps_.back();
  pop();
  while (good.start - too_soon > task.epsilon + 1e-6 * good.start) {
    const double middle = (too_soon + good.start) / 2;
    Step step = good;
    if (fit(step, {middle, good.cause}) && step.start < good.start && !attempt(step)) {
      pop();
      good = std::move(step);
    } else {
      too_soon = middle;
    }
  }
  put(good);
}

/// Puts the step off until it causes no violation on the awaited track, and keeps it. False if that fails.
bool Schedule::wait_for_values(Step step, Margin violation) {
  constexpr std::size_t kMostFlowingTries = 24;
  constexpr std::size_t kLookBack = 64;
  constexpr double kLongestWait = 1e6;
  const double latest = horizon() + kLongestWait * task.usual_duration;
  double stride = task.usual_duration / 3;
  for (std::size_t tries = 0; tries < kMostFlowingTries + tracks_[violation.subsystem].entries().size();
       ++tries) {
    const double before = step.start;
    const double stride_before = stride;
    std::optional<Line::Wait> wait = wait_against(step, violation, stride);
    // The front of a long track is full, or the first tries would have found a gap.
    if (const Track& own = tracks_[violation.subsystem];
        wait && tries == kMostFlowingTries && own.length() > kLookBack) {
      const Track::Entry& late = own.entries()[own.length() - kLookBack];
      if (own.time_of(late) > wait->start) wait = {own.time_of(late), late.point};
    }
    if (!wait || wait->start > latest || !fit(step, *wait)) return false;
    const std::optional<Margin> next = attempt(step);
    if (next) {
      violation = *next;
      continue;
    }
    if (stride != stride_before ||
        (wait->start - before > 2 * task.epsilon && !task.subsystems[violation.subsystem].events.empty()))
      close_in(before);
    return true;
  }
  return false;
}

/// Puts the step after those that could make up for what it lacks on the track, if the lines allow it.
void Schedule::follow_writes(Step& step, SubsystemId id, std::span<const ConditionId> checks,
                             bool only_supplies) {
  std::vector<Variable> read;
  for (const ConditionId check : checks) add_variables(task.formulas, check, read);
  const auto changes_any = [&](const auto& effects) {
    return std::ranges::any_of(
        effects, [&](const auto& effect) { return std::ranges::count(read, effect.target) > 0; });
  };
  const auto writes = [&](const Part& part) {
    return std::ranges::any_of(part.at, changes_any, &Snap::changes) ||
           std::ranges::any_of(part.flows, changes_any, &Flow::rates);
  };
  const Track& own = tracks_[id];
  for (std::size_t entry = own.length(); entry-- > 0 && own.time_of(own.entries()[entry]) >= step.start;) {
    const auto& [point, part, timed] = own.entries()[entry];
    if (part == nullptr || (only_supplies && steps_[point.step].role != Step::Role::supply)) continue;
    // A supplier may also work through a process.
    if (!writes(*part) &&
        (only_supplies || point.step + 1 != steps_.size() || steps_.back().role != Step::Role::supply))
      continue;
    if (Step later = step; fit(later, {own.time_of(own.entries()[entry]), point})) step = std::move(later);
    return;
  }
}

bool Schedule::put_from(Step step, double time) {
  if (!fit(step, {})) return false;
  step.ready = step.start;
  step.lag = std::max(0.0, time - step.ready);
  if (!fit(step, {step.ready + step.lag, step.cause, step.held_end})) return false;
  put(step);
  return true;
}

bool Schedule::place(Step step, double latest_lagged_start) {
  const Action& action = task.actions[step.action];
  assert(action.kind != Action::Kind::world && "an event or a process is no step");
  step.duration = std::clamp(step.duration, action.duration.least, action.duration.most);
  for (std::size_t i = 0; i < step.controls.size(); ++i)
    step.controls[i] = std::clamp(step.controls[i], action.controls[i].least, action.controls[i].most);
  if (!fit(step, action.kind == Action::Kind::probe ? Line::Wait{horizon(), last_point()} : Line::Wait{}))
    return false;
  known_.clear();
  for (const Part& part : action.parts) {
    append(known_, track(part.subsystem).violations());
    // A small amount would fit in before its supplies, and could then never grow.
    const bool borrows = !part.at[kStart].changes.empty() && !part.at[kEnd].changes.empty();
    if (!action.controls.empty() && !part.at[kStart].checks.empty() && !borrows)
      follow_writes(step, part.subsystem, part.at[kStart].checks, true);
  }
  step.ready = step.start;
  step.lag = std::clamp(latest_lagged_start - step.ready, 0.0, step.lag);
  if (step.lag > 0 && !fit(step, {step.start + step.lag, step.cause, step.held_end})) return false;
  // A switch is timed by the crossing that it prevents, and not by those after it.
  excuses_.assign(action.parts.size(), step.role == Step::Role::tending ? Excuse::all : Excuse::none);
  for (std::size_t waits = 0;; ++waits) {
    const std::optional<Margin> violation = attempt(step);
    if (!violation) break;
    const SubsystemId id = violation->subsystem;
    awaited_ = id;
    const bool has_waited = waits < 4 * action.parts.size() + 4 && wait_for_values(step, *violation);
    awaited_.reset();
    if (has_waited && action.parts.size() == 1) break;
    if (has_waited) {
      step = steps_.back();
      pop();
      continue;
    }
    Excuse& excuse = excuses_[static_cast<std::size_t>(std::ranges::find(action.parts, id, &Part::subsystem) -
                                                       action.parts.begin())];
    excuse = excuse == Excuse::none && violation->is_invariant && task.subsystems[id].minds_time()
                 ? Excuse::crossings
                 : Excuse::all;
    if (excuse == Excuse::all && violation->owner == steps_.size())
      follow_writes(step, id, {&violation->condition, 1}, false);
  }
  return true;
}

}  // namespace skua::timeline
