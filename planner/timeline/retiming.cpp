#include "planner/timeline/retiming.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <numeric>

#include "planner/pddl/times.h"
#include "support/ranges.h"

namespace skua::timeline {

double Retiming::time_of(const Steps& steps, Point point) const {
  return point.step == kNoStep ? 0 : steps[point.step].time_of(point.end);
}

void Retiming::order(Point earlier, double earlier_time, Point later, double later_time, double gap) {
  if (earlier.step == later.step) return;
  if (later_time - earlier_time < gap - 100 * kTimeNoise) gap = 0;
  order_.push_back(
      {earlier, later,
       gap + (earlier.step == kNoStep ? earlier_time : 0) - (later.step == kNoStep ? later_time : 0)});
}

void Retiming::order_line(const Line& line) {
  const std::vector<Line::Writing>& writings = line.writings();
  for (std::size_t i = 1; i < writings.size(); ++i) {
    const Line::Writing& before = writings[i - 1];
    const bool commute = before.write == writings[i].write && before.write != Write::assignment;
    order(before.point, before.time, writings[i].point, writings[i].time, commute ? 0 : task_.epsilon);
  }
  for (const auto& [from, to, need, step, end, is_invariant] : line.readings()) {
    const double gap = is_invariant ? 0 : task_.epsilon;
    auto next = std::ranges::upper_bound(writings, from + (is_invariant ? kTimeNoise : -kTimeNoise), {},
                                         &Line::Writing::time);
    if (next != writings.begin())
      order(next[-1].point, next[-1].time, {step, is_invariant ? kStart : end}, from, gap);
    while (next != writings.end() &&
           (is_invariant ? next->write != write_of(need == Need::falsehood) : next->point.step == step))
      ++next;
    if (next != writings.end()) order({step, end}, to, next->point, next->time, gap);
  }
}

void Retiming::find_order() {
  order_.clear();
  const Steps& steps = schedule_.steps();
  const Point end{static_cast<StepIndex>(steps.size() - 1)};
  std::vector<Variable> used;
  for (StepIndex place = 0; place < steps.size(); ++place) {
    for (const Use& use : schedule_.action_at(place).uses) used.push_back(use.variable);
    order({place, kEnd}, 0, end, 0, 0);
  }
  sort_unique(used);
  for (const Variable variable : used) order_line(schedule_.line(variable));
  for (const SubsystemId id : task_.subsystems.ids()) {
    const Track& track = schedule_.track(id);
    if (task_.subsystems[id].variables.size() == 1 && task_.subsystems[id].processes.empty()) continue;
    const std::vector<Track::Entry>& entries = track.entries();
    for (std::size_t i = 1; i < std::min(entries.size(), track.length() + 1); ++i) {
      // A step at the very time of a timed effect would come after it.
      order(entries[i - 1].point, track.time_of(entries[i - 1]), entries[i].point, track.time_of(entries[i]),
            entries[i].timed != nullptr ? task_.epsilon : 0);
    }
  }
}

void Retiming::linearise(SubsystemId id, std::vector<Slopes>& rows, IdVector<lp::Column, double>& costs) {
  Track& track = schedule_.track(id);
  const double cost = track.survey(0, margins_);
  for (const Margin& margin : margins_) rows.push_back({margin});
  const auto vary = [&](double& value, lp::Column column, std::size_t entry) {
    schedule_.poller.tick();
    const double before = std::exchange(value, value + kNudge);
    const double slope = (track.survey(entry, margins_) - cost) / kNudge;
    if (std::abs(slope) > kLeastSlope) costs[column] += slope;
    value = before;
    for (std::size_t i = 0; i < margins_.size(); ++i) {
      Slopes& row = rows[rows.size() - margins_.size() + i];
      const double change = margins_[i].value - row.margin.value;
      if (std::abs(change) > kLeastSlope * kNudge && std::abs(change) < kFar / 2)
        row.terms.push_back({column, change / kNudge});
    }
  };
  const Subsystem& subsystem = task_.subsystems[id];
  for (std::size_t entry = 0; entry < track.length(); ++entry) {
    const Point point = track.entries()[entry].point;
    if (point.step == kNoStep || point.end != kStart) continue;
    Step& step = schedule_.step_to_vary(point.step);
    const Columns& columns = columns_[point.step];
    if (subsystem.flowing.size() > 1 || subsystem.minds_time() || !subsystem.events.empty())
      vary(step.start, columns.start, entry);
    if (columns.duration) vary(step.duration, *columns.duration, entry);
    for (std::size_t i = 0; i < step.controls.size(); ++i)
      vary(step.controls[i], static_cast<lp::Column>(index(columns.first_control) + i), entry);
  }
}

void Retiming::add_order_rows(lp::Program& program) const {
  std::vector<lp::Term> terms;
  for (const auto& [earlier, later, gap] : order_) {
    terms.clear();
    for (const auto& [point, sign] : {std::pair(later, 1.0), std::pair(earlier, -1.0)}) {
      if (point.step == kNoStep) continue;
      const Columns& columns = columns_[point.step];
      terms.push_back({columns.start, sign});
      if (point.end == kEnd && columns.duration) terms.push_back({*columns.duration, sign});
    }
    program.add_row(
        terms, std::min(0.0, gap - time_of(schedule_.steps(), later) + time_of(schedule_.steps(), earlier)));
  }
}

std::optional<double> Retiming::solve(double radius, double grain, Steps& steps) {
  steps = schedule_.steps();
  // Of plans that cost the same, the one with the earliest and shortest steps.
  const double haste = 1e-3 * task_.usual_price / static_cast<double>(steps.size());
  IdVector<lp::Column, double> costs;
  struct Choice {
    double* value;
    Range range;
    double scale;  ///< How far it may move for each unit of the radius, which is a time.
  };
  std::vector<Choice> choices;
  const auto add = [&](double& value, const Range& range, double cost, double scale = 1) {
    choices.push_back({&value, range, scale});
    return costs.add(cost);
  };
  columns_.clear();
  for (Step& step : steps) {
    const Action& action = task_.actions[step.action];
    const bool is_end = step.action == task_.end;
    Columns& columns = columns_.emplace_back(Columns{
        add(step.start, {is_end ? task_.earliest_end : 0}, haste + (is_end ? task_.cost_per_time : 0))});
    if (action.has_free_duration()) columns.duration = add(step.duration, action.duration, haste);
    columns.first_control = static_cast<lp::Column>(costs.size());
    for (std::size_t i = 0; i < step.controls.size(); ++i) {
      const double width = action.controls[i].most - action.controls[i].least;
      const bool is_scaled = grain == 0 && width > 0 && std::isfinite(width) && step.duration > 0;
      add(step.controls[i], action.controls[i], 0, is_scaled ? width / task_.usual_duration : 1);
    }
  }
  std::vector<Slopes> rows;
  for (const SubsystemId id : task_.subsystems.ids()) linearise(id, rows, costs);

  lp::Program program;
  double dearest = task_.usual_price;
  for (const lp::Column column : costs.ids()) {
    const auto& [value, range, scale] = choices[index(column)];
    program.add_column(std::clamp(range.least - *value, -radius * scale, 0.0),
                       std::clamp(range.most - *value, 0.0, radius * scale), costs[column]);
    dearest = std::max(dearest, std::abs(costs[column]));
  }
  add_order_rows(program);
  for (auto& [margin, terms] : rows) {
    if (terms.empty()) continue;
    double aim = task_.subsystems[margin.subsystem].is_linear ? 0 : 1e-4;
    for (const lp::Term& term : terms) aim += grain * std::abs(term.factor);
    // It may fall short of its aim, at a price, but gets no worse than it is or than failing.
    const double allowed = aim - std::min(margin.value, 0.0);
    if (allowed > 0) terms.push_back({program.add_column(0, allowed, 1e4 * dearest), 1});
    program.add_row(terms, aim - margin.value);
  }
  const std::optional<lp::Solution> solution = solver_.solve(program, schedule_.dynamics.work);
  if (!solution) return std::nullopt;
  double largest = 0;
  foreseen_gain_ = 0;
  for (const lp::Column column : costs.ids()) {
    *choices[index(column)].value += solution->values[column];
    largest = std::max(largest, std::abs(solution->values[column]) / choices[index(column)].scale);
    foreseen_gain_ -= costs[column] * solution->values[column];
  }
  return largest;
}

/// A duration that follows from control values, as from a speed, is set exactly. Starts are then put off, by
/// multiples of a `grain` that is not 0, until they keep their order. False if they cannot.
bool Retiming::keep_order(Steps& steps, double grain) {
  std::vector<Variable> read;
  const auto bound_of = [&](std::optional<ExpressionId> bound, double otherwise) {
    read.clear();
    if (bound) add_variables(task_.formulas, *bound, read);
    const auto is_control = [&](Variable each) { return std::ranges::count(task_.controls, each) > 0; };
    return bound && std::ranges::all_of(read, is_control) ? schedule_.dynamics.value(*bound) : otherwise;
  };
  for (Step& step : steps) {
    if (step.controls.empty()) continue;
    const auto [shortest, longest] = task_.actions[step.action].bounds;
    schedule_.dynamics.bind(step);
    step.duration = std::fmax(std::fmin(step.duration, bound_of(longest, HUGE_VAL)), bound_of(shortest, 0));
    if (!std::isfinite(step.duration)) return false;
  }
  bool has_moved = true;
  for (std::size_t round = 0; std::exchange(has_moved, false); ++round) {
    for (const auto& [earlier, later, gap] : order_) {
      const double lacking = time_of(steps, earlier) + gap - time_of(steps, later);
      if (lacking < kTimeNoise) continue;
      if (later.step == kNoStep || round > steps.size()) return false;
      Step& step = steps[later.step];
      const bool is_exact = step.action == task_.end || grain == 0;
      step.start =
          pddl::round_time(step.start + (is_exact ? lacking : grain * std::ceil(lacking / grain - 1e-6)));
      has_moved = true;
    }
    schedule_.dynamics.work += order_.size();
  }
  return true;
}

double Retiming::optimise(Steps& steps, double most_work) {
  constexpr int kMostPrograms = 30;
  constexpr int kMostCorrections = 3;
  constexpr double kWidestRadius = 1e6;
  assert(steps.back().action == task_.end && "a plan has its end");
  const Work began_at = work();
  schedule_.restore(steps, 0);
  find_order();
  double cost = schedule_.violations().empty() ? schedule_.cost() : HUGE_VAL;
  double radius = kWidestRadius;
  double reach = 0;  // Of the step that is being corrected.
  double foreseen = 0;
  int corrections = 0;
  Steps moved;
  for (int programs = 0; programs < kMostPrograms && static_cast<double>(work() - began_at) < most_work;
       ++programs) {
    const std::optional<double> change =
        solve(corrections == 0 ? radius : reach * std::pow(0.15, corrections), 0, moved);
    if (!change) break;
    if (corrections == 0) std::tie(reach, foreseen) = std::pair(*change, foreseen_gain_);
    if (Steps fitted = moved; !task_.controls.empty() && keep_order(fitted, 0)) moved = std::move(fitted);
    schedule_.restore(moved, 0);
    const bool holds = schedule_.violations().empty();
    if (!holds && ++corrections <= kMostCorrections) continue;
    const double noise = 1e-5 * (std::abs(schedule_.cost()) + task_.usual_price);
    const double gain = holds ? cost - schedule_.cost() : -HUGE_VAL;
    const bool was_right =
        corrections == 0 && reach < 0.99 * radius && std::abs(gain - foreseen) < 1e-3 * foreseen + noise;
    corrections = 0;
    if (gain > -1e-9) {
      steps = moved;
      cost = schedule_.cost();
    } else {
      schedule_.restore(steps, 0);
    }
    if (was_right || (foreseen < noise && std::isfinite(cost))) break;
    radius = gain < 0.25 * foreseen ? reach / 4 : std::min(kWidestRadius, 2 * reach);
  }
  return cost;
}

std::optional<Steps> Retiming::fused(const Steps& steps) const {
  std::vector<std::size_t> by_time(steps.size());
  std::iota(by_time.begin(), by_time.end(), 0);
  std::ranges::stable_sort(by_time, {}, [&](std::size_t place) { return steps[place].start; });
  Steps outcome = steps;
  std::vector<bool> is_gone(steps.size());
  // For each action, the place of its latest step and when the last that was joined to it ended.
  std::map<ActionId, std::pair<std::size_t, double>> runs;
  for (const std::size_t place : by_time) {
    const Step& step = steps[place];
    const Action& action = task_.actions[step.action];
    if (!action.has_free_duration()) continue;
    auto& [head, end] = runs.try_emplace(step.action, place, -HUGE_VAL).first->second;
    const double duration = outcome[head].duration + step.duration;
    is_gone[place] =
        std::abs(step.start - std::exchange(end, step.time_of(kEnd))) < task_.epsilon + kTimeNoise &&
        duration <= action.duration.most;
    if (!is_gone[place]) {
      head = place;
      continue;
    }
    outcome[head].duration = duration;
    for (std::size_t i = 0; i < step.controls.size(); ++i)
      outcome[head].controls[i] =
          std::lerp(outcome[head].controls[i], step.controls[i], step.duration / duration);
  }
  Steps kept;
  for (std::size_t place = 0; place < steps.size(); ++place) {
    if (!is_gone[place]) kept.push_back(outcome[place]);
  }
  return kept.size() < steps.size() ? std::optional(kept) : std::nullopt;
}

/// Choices and starts go to the nearest multiple.
std::optional<Steps> Retiming::snapped(Steps steps, double grain, bool is_strict) {
  const auto nearest = [&](double value, const Range& range) {
    return std::clamp(pddl::round_time(std::nearbyint(value / grain) * grain), range.least, range.most);
  };
  for (Step& step : steps) {
    const Action& action = task_.actions[step.action];
    step.start = nearest(step.start, {step.action == task_.end ? task_.earliest_end : 0});
    step.duration = nearest(step.duration, action.duration);
    for (std::size_t i = 0; i < step.controls.size(); ++i)
      step.controls[i] = nearest(step.controls[i], action.controls[i]);
  }
  if (!keep_order(steps, grain)) return std::nullopt;
  schedule_.restore(steps, 0);
  // The validator integrates in another way, and forgives no invariant that fails a moment before its end.
  for (const SubsystemId id : task_.subsystems.ids()) {
    schedule_.track(id).survey(0, margins_);
    const auto is_risky = [&](const Margin& each) {
      const double least = task_.subsystems[id].is_linear ? -1e-10 : 2e-5;
      return each.is_violation() || (is_strict && (each.is_invariant || least > 0) && each.value < least);
    };
    if (std::ranges::any_of(margins_, is_risky)) return std::nullopt;
  }
  return steps;
}

std::optional<Steps> Retiming::rounded(const Steps& steps, double grain) {
  schedule_.restore(steps, 0);
  find_order();
  std::optional<Steps> outcome = snapped(steps, grain, true);
  Steps spaced;
  // Rounding spoils a condition that is only just met, so they are given room.
  for (const double room : {1.0, 8.0}) {
    if (outcome) break;
    schedule_.restore(steps, 0);
    if (solve(100 * room * grain, room * grain, spaced)) outcome = snapped(spaced, grain, true);
  }
  if (!outcome && !spaced.empty()) outcome = snapped(spaced, grain, false);
  return outcome ? outcome : snapped(steps, grain, false);
}

std::optional<Steps> Retiming::stretched(Steps steps) {
  schedule_.restore(steps, 0);
  find_order();
  for (Step& step : steps) {
    const Range& range = task_.actions[step.action].duration;
    step.duration = std::clamp(step.duration, range.least, range.most);
  }
  return keep_order(steps, 0) ? std::optional(std::move(steps)) : std::nullopt;
}

}  // namespace skua::timeline
