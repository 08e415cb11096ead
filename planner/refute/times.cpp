#include "planner/refute/times.h"

#include "support/ranges.h"

namespace skua::refute {
namespace {

Interval blurred(Interval stretch) {
  return {stretch.low - kBlur, stretch.high + kBlur};
}

/// Narrows a stretch to where something may hold, which must be somewhere in it.
template <class MayHold>
Interval trimmed(Interval stretch, const MayHold& may_hold) {
  constexpr double kFar = 1e11;
  const auto boundary = [](double before, double after, const auto& is_after) {
    for (double middle = (before + after) / 2;
         after - before > kBlur / 10 && before < middle && middle < after; middle = (before + after) / 2)
      (is_after(middle) ? after : before) = middle;
    return Interval{before, after};
  };
  const double first = stretch.low;
  const double last = stretch.high < kForever ? stretch.high : first + kFar;
  const auto has_held = [&](double time) { return may_hold(Interval{first, time}); };
  const auto is_over = [&](double time) { return !may_hold(Interval{time, stretch.high}); };
  return {has_held(first) ? first : boundary(first, last, has_held).low,
          is_over(last) ? boundary(first, last, is_over).high : stretch.high};
}

}  // namespace

Times::Times(const Question& question, const Ranges& ranges)
    : question_(question), task_(question.task), ranges_(ranges) {
  question.effort.spend(5 * task_.literals.size() + 15 * task_.steps.size());
  for (const bool is_reached : ranges.reach().literals)
    literals_.add(is_reached ? TimeSet::always() : TimeSet());
  for (const StepId id : task_.steps.ids()) {
    const TimeSet times = ranges.can_finish(id) ? TimeSet::always() : TimeSet();
    steps_.add({times, times, times});
  }
}

Times::Times(const Question& question, const Ranges& ranges, const Travel& travel, const Times& earlier)
    : question_(question),
      task_(question.task),
      ranges_(ranges),
      earlier_(&earlier),
      literals_(task_.literals.size()),
      steps_(task_.steps.size()),
      growths_(task_.literals.size()),
      is_waiting_(task_.steps.size(), true) {
  question.effort.spend(15 * task_.literals.size());
  for (const StepId id : task_.steps.ids()) {
    durations_.add(ranges.can_finish(id) ? ranges.duration_of(id) : Interval{});
    arrivals_.add(travel.earliest_start(id, earlier));
    waiting_.push_back(id);
  }
  for (const Literal literal : task_.literals.ids()) {
    lasting_.add(lasting_stretches_of(literal));
    if (task_.literals[literal].initially) make(literal, TimeSet({0, 0}));
  }
  for (; !waiting_.empty(); waiting_.pop_front()) visit(waiting_.front());
  lasting_ = {};
}

std::vector<Interval> Times::lasting_stretches_of(Literal literal) const {
  const LiteralUse& use = task_.literals[literal];
  TimeSet peace = TimeSet::always();
  for (const ConditionId condition : use.lasts_while) peace = peace & earlier_->of(condition);
  std::vector<Interval> stretches;
  for (Interval rest : peace.stretches()) {
    for (const double time : use.undone_at) {
      if (!rest.contains(time)) continue;
      stretches.push_back(blurred({rest.low, time}));
      rest.low = time;
    }
    stretches.push_back(blurred(rest));
  }
  question_.effort.spend(peace.stretches().size() * use.undone_at.size());
  return stretches;
}

void Times::make(Literal literal, const TimeSet& times) {
  constexpr int kMostGrowths = 200;
  if (times.empty() || !ranges_.reach().literals[literal]) return;
  TimeSet& known = literals_[literal];
  question_.effort.spend(3);
  if (known.stretches().size() == 1 && known.last() == kForever && known.first() <= times.first()) return;
  question_.effort.spend(20 + times.stretches().size() * lasting_[literal].size());
  TimeSet grown = known;
  grown.add(times);
  for (const Interval lasting : lasting_[literal]) {
    const auto made = std::ranges::lower_bound(times.stretches(), lasting.low, {}, &Interval::high);
    if (made != times.stretches().end()) grown.add({std::max(made->low, lasting.low), lasting.high});
  }
  if (grown == known) return;
  // A fact that is undone as soon as it is made might gain one instant after another for ever.
  if (++growths_[literal] > kMostGrowths) grown.add({grown.first(), kForever});
  known = std::move(grown);
  question_.effort.spend(task_.literals[literal].readers.size());
  for (const StepId reader : task_.literals[literal].readers) {
    if (is_waiting_[reader]) continue;
    is_waiting_[reader] = true;
    waiting_.push_back(reader);
  }
}

TimeSet Times::openings_of(StepId id) const {
  const Step& step = task_.steps[id];
  if (step.kind == Step::Kind::timed) return TimeSet(blurred({step.time, step.time}));
  return of(step.start.condition) & earlier_->of(id).starts & TimeSet({arrivals_[id] - kBlur, kForever});
}

Times::OfStep Times::runs_of(StepId id, const TimeSet& openings) const {
  const Step& step = task_.steps[id];
  if (step.kind != Step::Kind::durative) return {openings, openings, openings};
  const Interval duration = durations_[id];
  const TimeSet closings = of(step.end.condition);
  OfStep found;
  // A step that takes no time has no invariant.
  if (duration.low <= kBlur) found.starts = found.ends = openings & closings;
  const TimeSet safe = of(step.invariant);
  for (const Interval room : safe.stretches()) {
    const TimeSet starts = openings & TimeSet(room);
    TimeSet ends;
    for (const Interval start : starts.stretches()) ends.add(room.intersection(start + duration));
    ends = ends & closings;
    TimeSet in_time;
    for (const Interval end : ends.stretches()) in_time.add(blurred(end - duration));
    in_time = in_time & starts;
    found.starts.add(in_time);
    found.ends.add(ends);
    found.runs.add({in_time.first(), ends.last()});
    question_.effort.spend(40 + 4 * openings.stretches().size());
  }
  return found;
}

void Times::visit(StepId id) {
  is_waiting_[id] = false;
  if (!ranges_.can_finish(id)) return;
  question_.effort.spend(30);
  const Step& step = task_.steps[id];
  const TimeSet openings = openings_of(id);
  if (openings.empty()) return;
  // What a start makes counts before its end is known to be possible, since that end may depend on it.
  for (const auto& [literal, condition] : step.start.makings)
    make(literal, condition == ground::kTrue ? openings : openings & of(condition));
  steps_[id] = runs_of(id, openings);
  const TimeSet& ends = steps_[id].ends;
  for (const auto& [literal, condition] : step.end.makings)
    make(literal, condition == ground::kTrue ? ends : ends & of(condition));
}

const Envelope& Times::envelope_of(FluentId fluent) const {
  return envelopes_.try_emplace(fluent, question_, ranges_, *earlier_, fluent).first->second;
}

Interval Times::values_of(ExpressionId term, Interval stretch) const {
  return enclose(task_.formulas(), term, [&](FluentId fluent) {
    question_.effort.spend(10);
    return earlier_ != nullptr ? envelope_of(fluent).over(stretch) : ranges_.reach().values[fluent];
  });
}

TimeSet Times::find_times_of(const ground::Condition& comparison) const {
  const Interval allowed = task_.allowed_by(comparison);
  const auto may_hold = [&](Interval stretch) {
    return !values_of(comparison.term, stretch).intersection(allowed).empty();
  };
  if (!may_hold({0, kForever})) return {};
  if (earlier_ == nullptr) return TimeSet::always();
  std::vector<double> corners{0, kForever};
  for (const FluentId fluent : task_.formulas().fluents_in(comparison.term))
    envelope_of(fluent).add_corners(corners);
  sort_unique(corners);
  TimeSet times;
  for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
    // The instant at its end belongs to the next.
    const Interval cell{corners[i], corners[i + 1] < kForever ? std::nextafter(corners[i + 1], 0) : kForever};
    if (!may_hold(cell)) continue;
    const Interval held = blurred(trimmed(cell, may_hold));
    times.add({held.low, std::nextafter(held.high, kForever)});
  }
  return times;
}

TimeSet Times::of(ConditionId id) const {
  using Kind = ground::Condition::Kind;
  question_.effort.spend(8);
  const ground::Condition& condition = task_.formulas()[id];
  if (condition.kind == Kind::literal) return literals_[literal_of(condition.fact, condition.positive)];
  if (condition.kind == Kind::defined) return TimeSet::always();
  if (condition.kind == Kind::comparison) {
    const auto known = comparisons_.find(id);
    return known != comparisons_.end() ? known->second : (comparisons_[id] = find_times_of(condition));
  }
  TimeSet times = condition.kind == Kind::all ? TimeSet::always() : TimeSet();
  for (const ConditionId child : condition.children) {
    if (condition.kind == Kind::any) {
      times.add(of(child));
    } else if (!times.empty()) {
      times = times & of(child);
    }
  }
  return times;
}

TimeSet Times::ends_of_plan() const {
  TimeSet times = TimeSet::always();
  for (const Goal& goal : question_.goals) {
    if (goal.when == Goal::When::by_deadline) continue;
    const TimeSet holds = of(goal.condition);
    if (goal.when == Goal::When::at_end) {
      times = times & holds;
    } else {
      times = holds.first() > 0 ? TimeSet() : times & TimeSet(holds.stretches().front());
    }
  }
  return times;
}

}  // namespace skua::refute
