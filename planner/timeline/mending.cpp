#include "planner/timeline/mending.h"

#include <algorithm>

namespace skua::timeline {
namespace {

/// Beside the price of a lever, which is at most 1.
constexpr double kToleratedWeight = 1e4;
constexpr double kExcessWeight = 1e7;

double weight_of(const std::vector<Margin>& violations, const Tolerated& tolerated) {
  double weight = 0;
  for (const Margin& each : violations) {
    const double excess = excess_of(each, tolerated);
    weight += kExcessWeight * excess + kToleratedWeight * (-each.value - excess);
  }
  return weight;
}

}  // namespace

double excess_of(const Margin& violation, const Tolerated& tolerated) {
  const auto same =
      std::ranges::find_if(tolerated, [&](const Margin& each) { return is_same_check(each, violation); });
  const double excess = (same == tolerated.end() ? 0 : same->value) - violation.value;
  return excess > Margin::kNoise ? excess : 0;
}

void Mending::add_choices(StepIndex place) {
  const Action& action = schedule_.action_at(place);
  const Step& step = schedule_.steps()[place];
  if (action.has_free_duration()) {
    double longest = action.duration.most;
    // Beyond its window it would have to wait for the next, and what it gives would come too late.
    for (const Use& use : action.uses) {
      if (use.holds > Need::value)
        longest = std::min(
            longest,
            schedule_.line(use.variable).closes_after(step.start, use.holds == Need::truth) - step.start);
    }
    levers_.push_back(
        {place, Lever::kDuration, step.duration - action.duration.least, longest - step.duration});
  }
  for (std::size_t i = 0; i < step.controls.size(); ++i)
    levers_.push_back({place, Lever::kFirstControl + i, step.controls[i] - action.controls[i].least,
                       action.controls[i].most - step.controls[i]});
  for (const Part& part : action.parts) {
    if (std::ranges::count(watched_, part.subsystem) == 0) watched_.push_back(part.subsystem);
  }
}

void Mending::add_levers_on(SubsystemId id, std::size_t before_entry, bool with_lags) {
  constexpr int kMostLags = 6;
  constexpr int kMostChoosers = 10;
  const Track& track = schedule_.track(id);
  int lags = with_lags ? 0 : kMostLags;
  int choosers = 0;
  for (std::size_t entry = before_entry; entry-- > 0 && choosers < kMostChoosers;) {
    const auto& [point, part, timed] = track.entries()[entry];
    if (part == nullptr || point.end != kStart) continue;
    const auto has = [&, place = point.step](bool is_lag) {
      return std::ranges::any_of(levers_, [&](const Lever& each) {
        return each.step == place && (each.which == Lever::kLag) == is_lag;
      });
    };
    if (lags++ < kMostLags && !has(true))
      levers_.push_back({point.step, Lever::kLag, schedule_.steps()[point.step].lag});
    if (!schedule_.action_at(point.step).has_choices()) continue;
    ++choosers;
    if (!has(false)) add_choices(point.step);
  }
}

/// Those of the violated tracks; then those of the tracks that these have a say in, and so on.
void Mending::choose_levers(const std::vector<Margin>& violations) {
  constexpr std::size_t kMostLevers = 60;
  levers_.clear();
  std::vector<SubsystemId> violated;
  for (const Margin& each : violations) {
    if (std::ranges::count(violated, each.subsystem) == 0) violated.push_back(each.subsystem);
    if (std::ranges::count(watched_, each.subsystem) == 0) watched_.push_back(each.subsystem);
  }
  for (const SubsystemId id : violated)
    add_levers_on(id, schedule_.track(id).violations().back().entry + 1, task_.subsystems[id].minds_time());
  for (std::size_t i = 0; i < watched_.size() && levers_.size() < kMostLevers; ++i) {
    // A subsystem with no variable of its own ties no two steps together.
    if (task_.subsystems[watched_[i]].variables.size() > 1)
      add_levers_on(watched_[i], schedule_.track(watched_[i]).length(), false);
  }
}

void Mending::add_deadlines(StepIndex first) {
  deadlines_.clear();
  for (StepIndex place = first; place < schedule_.steps().size(); ++place) {
    if (schedule_.action_at(place).deadline == HUGE_VAL) continue;
    for (const Use& use : schedule_.action_at(place).uses) {
      const std::optional<Literal> needed = use.needed();
      const double lost_at = needed ? schedule_.line(use.variable).lost_at(truth_of(*needed)) : HUGE_VAL;
      if (lost_at == HUGE_VAL) continue;
      const Point point{place, use.holds == Need::none && use.needs[kEnd] == Need::none ? kStart : kEnd};
      deadlines_.emplace_back(point, rows_.size());
      rows_.push_back(
          {{.condition = ground::kTrue,
            .value = std::max(0.0, lost_at - task_.epsilon - schedule_.steps()[place].time_of(point.end))}});
    }
  }
}

/// A step moves with what it waited for last.
void Mending::find_shifts(const Lever& lever) {
  const Steps& steps = schedule_.steps();
  const double stretch = lever.which == Lever::kDuration ? 1 : 0;
  shifts_.assign(steps.size(), 0);
  shifts_[lever.step] = lever.which == Lever::kLag ? 1 : (steps[lever.step].held_end == kEnd ? -stretch : 0);
  for (std::size_t place = lever.step + 1; place < steps.size(); ++place) {
    const auto [cause, end] = steps[place].cause;
    if (cause < place) shifts_[place] = shifts_[cause] + (cause == lever.step && end == kEnd ? stretch : 0);
  }
  schedule_.dynamics.work += (steps.size() - lever.step) / 2;
}

void Mending::find_slopes(std::size_t place, const std::vector<Survey>& surveys) {
  Lever& lever = levers_[place];
  find_shifts(lever);
  const auto shift_of = [&](Point point) {
    return point.step == kNoStep
               ? 0
               : shifts_[point.step] +
                     (point.step == lever.step && point.end == kEnd && lever.which == Lever::kDuration ? 1
                                                                                                       : 0);
  };
  for (const auto& [point, row] : deadlines_) {
    if (shift_of(point) != 0) rows_[row].by_lever.emplace_back(place, -shift_of(point));
  }
  std::vector<std::pair<double*, double>> nudged;
  const auto nudge = [&](double& value, double by) {
    nudged.emplace_back(&value, std::exchange(value, value + by * kNudge));
  };
  for (StepIndex each = lever.step; each < shifts_.size(); ++each) {
    if (shifts_[each] != 0) nudge(schedule_.step_to_vary(each).start, shifts_[each]);
  }
  Step& own = schedule_.step_to_vary(lever.step);
  if (lever.which != Lever::kLag)
    nudge(lever.which == Lever::kDuration ? own.duration : own.controls[lever.which - Lever::kFirstControl],
          1);
  double cost = task_.cost_per_time * shift_of(schedule_.last_point());
  for (const auto& [id, from, first_row, cost_before] : surveys) {
    Track& track = schedule_.track(id);
    const bool flows = task_.subsystems[id].flowing.size() > 1 || task_.subsystems[id].minds_time();
    const auto is_moved = [&](const Track::Entry& entry) {
      return entry.point.step == lever.step || (flows && shift_of(entry.point) != 0);
    };
    if (std::ranges::none_of(std::span(track.entries()).subspan(from), is_moved)) continue;
    cost += (track.survey(from, margins_) - cost_before) / kNudge;
    for (std::size_t i = 0; i < margins_.size(); ++i) {
      Slopes& row = rows_[first_row + i];
      const double change = margins_[i].value - row.margin.value;
      if (std::abs(change) > kLeastSlope * kNudge && std::abs(change) < kFar / 2)
        row.by_lever.emplace_back(place, change / kNudge);
    }
  }
  for (const auto& [value, before] : nudged) *value = before;
  // Of two that do as well, the later one moves fewer steps.
  const double time_price = lever.which >= Lever::kFirstControl ? 1e-3 : 0.1;
  lever.price = (std::fmax(cost, 0) + time_price * task_.usual_price) *
                (1 + 1e-3 * static_cast<double>(shifts_.size() - lever.step));
}

void Mending::linearise() {
  first_ = std::ranges::min(levers_, {}, &Lever::step).step;
  rows_.clear();
  std::vector<Survey> surveys;
  for (const SubsystemId id : watched_) {
    Track& track = schedule_.track(id);
    const auto from = static_cast<std::size_t>(std::ranges::find_if(track.entries(),
                                                                    [&](const Track::Entry& entry) {
                                                                      return entry.part != nullptr &&
                                                                             entry.point.step >= first_;
                                                                    }) -
                                               track.entries().begin());
    if (from >= track.length()) continue;
    surveys.push_back({id, from, rows_.size(), track.survey(from, margins_)});
    for (const Margin& margin : margins_) rows_.push_back({margin});
  }
  add_deadlines(first_);
  for (std::size_t lever = 0; lever < levers_.size(); ++lever) find_slopes(lever, surveys);
}

/// A wait that does only a part of the job spends time that a supplier will need, unless it lets one work
/// longer. False if the program has chosen no such wait.
bool Mending::forbid_idle_waits() {
  const Steps& steps = schedule_.steps();
  bool has_any = false;
  for (Lever& lever : levers_) {
    const StepIndex cause = steps[lever.step].cause.step;
    if (lever.which != Lever::kLag || steps[lever.step].role >= Step::Role::supply ||
        (cause != kNoStep && steps[cause].role >= Step::Role::supply))
      continue;
    has_any |= lever.change > 0;
    lever.room_up = 0;
  }
  return has_any;
}

bool Mending::can_help() const {
  return std::ranges::any_of(rows_, [&](const Slopes& row) {
    return row.margin.is_violation() && std::ranges::any_of(row.by_lever, [&](const auto& slope) {
             return (slope.second > 0 ? levers_[slope.first].room_up : levers_[slope.first].room_down) >
                    kTimeNoise;
           });
  });
}

bool Mending::solve(const std::vector<Margin>& violations, const Tolerated& tolerated) {
  constexpr double kLargestChange = 1e6;
  // A flow that bends would leave each round a little short.
  constexpr double kAimPastCurves = 1e-4;
  lp::Program program;
  const double dearest = std::ranges::max(levers_, {}, &Lever::price).price;
  for (const Lever& lever : levers_) {
    program.add_column(0, std::clamp(lever.room_up, 0.0, kLargestChange), lever.price / dearest);
    program.add_column(0, std::clamp(lever.room_down, 0.0, kLargestChange), 1e-2 * lever.price / dearest);
  }
  const auto aim_on = [&](const Margin& margin) {
    return task_.subsystems[margin.subsystem].is_linear ? 0 : kAimPastCurves;
  };
  for (const Margin& each : violations) {
    const double excess = excess_of(each, tolerated);
    program.add_column(0, -each.value - excess + aim_on(each) + 1e-8, kToleratedWeight);
    program.add_column(0, excess, kExcessWeight);
  }
  std::vector<const Margin*> added;
  std::vector<lp::Term> terms;
  for (const auto& [margin, by_lever] : rows_) {
    if (by_lever.empty() && !margin.is_violation()) continue;
    terms.clear();
    for (const auto& [lever, slope] : by_lever) {
      terms.push_back({static_cast<lp::Column>(2 * lever), slope});
      terms.push_back({static_cast<lp::Column>(2 * lever + 1), -slope});
    }
    const auto same =
        std::ranges::find_if(violations, [&](const Margin& each) { return is_same_check(each, margin); });
    const std::size_t slack = 2 * (levers_.size() + static_cast<std::size_t>(same - violations.begin()));
    if (margin.is_violation())
      terms.insert(terms.end(),
                   {{static_cast<lp::Column>(slack), 1}, {static_cast<lp::Column>(slack + 1), 1}});
    program.add_row(terms, (margin.is_violation() ? aim_on(margin) : std::min(margin.value, aim_on(margin))) -
                               margin.value);
    added.push_back(&margin);
  }
  const std::optional<lp::Solution> solution = solver_.solve(program, schedule_.dynamics.work);
  if (!solution) return false;
  const auto value_at = [&](std::size_t column) { return solution->values[static_cast<lp::Column>(column)]; };
  for (std::size_t i = 0; i < levers_.size(); ++i) levers_[i].change = value_at(2 * i) - value_at(2 * i + 1);
  foreseen_ = 0;
  for (std::size_t i = 2 * levers_.size(); i < solution->values.size(); i += 2)
    foreseen_ += kToleratedWeight * value_at(i) + kExcessWeight * value_at(i + 1);
  binding_.clear();
  for (const lp::Row row : solution->duals.ids()) {
    const Margin& margin = *added[index(row)];
    if (solution->duals[row] > kToleratedWeight / 1000 && margin.condition != ground::kTrue)
      binding_.push_back(margin);
  }
  return true;
}

/// Of a step that has no time. Infinite if it is not a window that it misses.
double Mending::lateness_of(const Step& step) const {
  double latest = HUGE_VAL;
  const auto never_closes = [&](const Use& use) {
    const std::optional<Literal> needed = use.needed();
    const double lost_at = needed ? schedule_.line(use.variable).lost_at(truth_of(*needed)) : HUGE_VAL;
    const bool is_only_at_start = use.holds == Need::none && use.needs[kEnd] == Need::none;
    latest = std::min(latest, lost_at - (is_only_at_start ? 0 : step.duration));
    return lost_at == HUGE_VAL;
  };
  const double start =
      step.lag + schedule_.earliest(task_.actions[step.action], {}, step.duration, never_closes).start;
  return start + task_.epsilon > latest ? start - latest + 2 * task_.epsilon : HUGE_VAL;
}

/// Schedules the steps again with this share of each change. Returns 0 or, if a step no longer has a time, by
/// how much it is too late.
double Mending::apply(const Steps& before, double share) {
  schedule_.truncate(first_);
  for (StepIndex place = first_; place < before.size(); ++place) {
    Step step = before[place];
    for (const Lever& lever : levers_) {
      const double change = share * lever.change;
      if (lever.step != place || change == 0) continue;
      if (lever.which == Lever::kLag)
        step.lag = std::max(0.0, (change > 0 ? step.start - step.ready : step.lag) + change);
      if (lever.which == Lever::kDuration) step.duration += change;
      if (lever.which >= Lever::kFirstControl) step.controls[lever.which - Lever::kFirstControl] += change;
    }
    if (!schedule_.place(step)) return lateness_of(step);
  }
  return 0;
}

/// False if that does no good, and the schedule is then as it was.
bool Mending::take_step(const std::vector<Margin>& violations, const Tolerated& tolerated) {
  constexpr int kMostTries = 3;
  const double weight = weight_of(violations, tolerated);
  double added_time = 0;
  first_ = kNoStep;
  for (const Lever& lever : levers_) {
    if (lever.change != 0) first_ = std::min(first_, lever.step);
    if (lever.which <= Lever::kDuration) added_time += std::max(0.0, lever.change);
  }
  if (first_ == kNoStep || foreseen_ > weight * (1 - 1e-6)) return false;
  Steps before = schedule_.steps();
  const std::size_t watched = watched_.size();
  double share = 1;
  for (int tries = 0; tries < kMostTries && share > 0.02 && watched_.size() == watched; ++tries) {
    const double lateness = apply(before, share);
    if (lateness > 0) {
      share = std::isfinite(lateness) && added_time > 0 ? share - 1.1 * lateness / added_time : share / 2;
      continue;
    }
    const std::vector<Margin> after = schedule_.violations();
    // What is left where a flow bends is for the next round.
    if (weight_of(after, tolerated) < weight * (1 - 1e-6) ||
        (tries == 0 && weight_of(after, after) < 0.2 * weight_of(violations, violations))) {
      if (!best_) best_ = std::move(before);
      return true;
    }
    for (const Margin& each : after) {
      if (std::ranges::count(watched_, each.subsystem) == 0) watched_.push_back(each.subsystem);
    }
    share /= 2;
  }
  schedule_.restore(before, first_);
  foreseen_ = -1;
  return watched_.size() > watched;
}

bool Mending::stretch(StepIndex place, SubsystemId id, double share,
                      const std::function<bool(const Margin&)>& can_follow) {
  watched_ = {id};
  levers_.clear();
  add_choices(place);
  if (levers_.empty() || watched_.size() == 1) return false;
  linearise();
  const auto is_left_out = [&](const Slopes& row) {
    return row.margin.condition != ground::kTrue && row.margin.subsystem != id &&
           (row.by_lever.empty() || can_follow(row.margin));
  };
  if (std::ranges::none_of(rows_,
                           [&](const Slopes& row) { return !row.by_lever.empty() && is_left_out(row); }))
    return false;
  std::erase_if(rows_, is_left_out);
  const std::vector<Margin> violations = schedule_.violations();
  if (!can_help() || !solve(violations, {})) return false;
  const Steps before = schedule_.steps();
  if (apply(before, share) == 0) return true;
  schedule_.restore(before, first_);
  return false;
}

std::vector<Margin> Mending::mend(const Tolerated& tolerated) {
  constexpr int kMostRounds = 8;
  watched_.clear();
  binding_.clear();
  std::vector<Margin> violations = schedule_.violations();
  double least_weight = weight_of(violations, tolerated);
  best_.reset();
  for (int round = 0; round < kMostRounds && !violations.empty(); ++round) {
    choose_levers(violations);
    if (levers_.empty()) break;
    linearise();
    if (!can_help() || !solve(violations, tolerated)) break;
    if (foreseen_ > 0.2 * weight_of(violations, tolerated) && forbid_idle_waits() &&
        !(can_help() && solve(violations, tolerated)))
      break;
    const double weight = weight_of(violations, tolerated);
    if (!take_step(violations, tolerated)) break;
    violations = schedule_.violations();
    if (weight_of(violations, tolerated) < least_weight) {
      least_weight = weight_of(violations, tolerated);
      best_.reset();
    }
    if (foreseen_ >= 0 && std::abs(weight_of(violations, tolerated) - weight) < 0.03 * weight) break;
    // The program was right, so another would find nothing more.
    if (std::abs(weight_of(violations, tolerated) - foreseen_) < 1e-4 * foreseen_) break;
  }
  if (best_) schedule_.restore(*best_, common_front(schedule_.steps(), *best_));
  return violations.empty() ? violations : binding_;
}

}  // namespace skua::timeline
