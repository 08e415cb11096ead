#include "planner/timeline/line.h"

#include <algorithm>
#include <cassert>

namespace skua::timeline {

Line::Line(bool initially, std::span<const std::pair<double, Write>> timed, double epsilon)
    : initially_(initially), epsilon_(epsilon) {
  for (const auto& [time, write] : timed) {
    if (!writings_.empty() && writings_.back().time == time) writings_.pop_back();
    writings_.push_back({time, write, {}});
  }
}

Line::Place Line::first_after(double time) const {
  if (writings_.empty() || writings_.back().time <= time) return writings_.end();
  return std::ranges::upper_bound(writings_, time, {}, &Writing::time);
}

bool Line::truth_before(Place place) const {
  while (place != writings_.begin()) {
    if (is_definite((--place)->write)) return place->write == Write::truth;
  }
  return initially_;
}

Line::Wait Line::wait_for(bool truth, Place from, double gap, std::size_t end, double offset) const {
  const auto next = std::ranges::find(from, writings_.end(), write_of(truth), &Writing::write);
  return next == writings_.end() ? Wait{HUGE_VAL} : Wait{next->time + gap - offset, next->point, end};
}

std::optional<Line::Wait> Line::obstacle_to_need(const Use& use, std::size_t end, double start,
                                                 double duration) const {
  const double offset = end == kStart ? 0 : duration;
  const double time = start + offset;
  const auto near = first_after(time - epsilon_ + kTimeNoise);
  for (auto other = near; other != writings_.end() && other->time < time + epsilon_ - kTimeNoise; ++other) {
    if (use.needs[end] != Need::none || other->write != use.writes[end] || other->write == Write::assignment)
      return Wait{other->time + epsilon_ - offset, other->point, end};
  }
  if (use.needs[end] <= Need::value) return std::nullopt;
  const bool wanted = use.needs[end] == Need::truth;
  const bool sees_own_start = end == kEnd && is_definite(use.writes[kStart]) && first_after(start) >= near;
  if ((sees_own_start ? use.writes[kStart] == Write::truth : truth_before(near)) == wanted)
    return std::nullopt;
  return wait_for(wanted, near, epsilon_, end, offset);
}

std::optional<Line::Wait> Line::obstacle_to_write(const Use& use, std::size_t end, double start,
                                                  double duration) const {
  const double offset = end == kStart ? 0 : duration;
  const double time = start + offset;
  if (readings_.empty() || readings_.back().to < time - epsilon_ + kTimeNoise) return std::nullopt;
  // What it writes stands until the next writing.
  double until = time;
  Need spoiled = Need::none;
  if (is_definite(use.writes[end])) {
    const auto next =
        std::ranges::find_if(first_after(time + kTimeNoise), writings_.end(), is_definite, &Writing::write);
    until = next == writings_.end() ? HUGE_VAL : next->time;
    if (end == kStart && is_definite(use.writes[kEnd])) until = std::min(until, start + duration);
    spoiled = need_of(use.writes[end] == Write::falsehood);
  }
  const double last = std::max(until, time + epsilon_) + longest_reading_;
  for (auto other = std::ranges::upper_bound(readings_, time - epsilon_ + kTimeNoise, {}, &Reading::to);
       other != readings_.end() && other->to <= last + kTimeNoise; ++other) {
    const bool is_spoiled = other->need == spoiled && other->to > time + kTimeNoise &&
                            other->from < until + (other->is_invariant ? -kTimeNoise : kTimeNoise);
    if (is_spoiled || (!other->is_invariant && other->to < time + epsilon_ - kTimeNoise))
      return Wait{other->to + (other->is_invariant ? 0 : epsilon_) - offset, {other->step, other->end}, end};
  }
  return std::nullopt;
}

std::optional<Line::Wait> Line::obstacle_to_invariant(const Use& use, double start, double duration) const {
  const bool wanted = use.holds == Need::truth;
  auto other = first_after(start + kTimeNoise);
  if (is_definite(use.writes[kStart])) {
    if (use.writes[kStart] != write_of(wanted) && duration > 0) return Wait{HUGE_VAL};
  } else if (truth_before(other) != wanted) {
    return wait_for(wanted, other, 0, kStart, 0);
  }
  for (; other != writings_.end() && other->time < start + duration - kTimeNoise; ++other) {
    if (other->write == write_of(!wanted)) return Wait{other->time, other->point};
  }
  return std::nullopt;
}

std::optional<Line::Wait> Line::obstacle(const Use& use, double start, double duration) const {
  if (use.is_lasting) {
    // An earlier place would be undone by the steps that are there.
    const auto last = std::ranges::find_if(writings_.rbegin(), writings_.rend(),
                                           [](const Writing& each) { return each.point.step != kNoStep; });
    const std::size_t end = is_definite(use.writes[kEnd]) ? kEnd : kStart;
    const double offset = end == kStart ? 0 : duration;
    if (last != writings_.rend() && last->time > start + offset + kTimeNoise)
      return Wait{last->time - offset, last->point, end};
  }
  for (const std::size_t end : {kStart, kEnd}) {
    if (use.needs[end] == Need::none && use.writes[end] == Write::none) continue;
    if (const std::optional<Wait> wait = obstacle_to_need(use, end, start, duration)) return wait;
    if (use.writes[end] == Write::none) continue;
    if (const std::optional<Wait> wait = obstacle_to_write(use, end, start, duration)) return wait;
  }
  return use.holds == Need::none ? std::nullopt : obstacle_to_invariant(use, start, duration);
}

void Line::add(const Use& use, const Step& step, StepIndex place) {
  const auto read = [&](const Reading& reading) {
    const bool is_last = readings_.empty() || readings_.back().to <= reading.to;
    readings_.insert(
        is_last ? readings_.end() : std::ranges::upper_bound(readings_, reading.to, {}, &Reading::to),
        reading);
  };
  for (const std::size_t end : {kStart, kEnd}) {
    const double time = step.time_of(end);
    if (use.needs[end] != Need::none) read({time, time, use.needs[end], place, end, false});
    if (use.writes[end] != Write::none)
      writings_.insert(first_after(time), {time, use.writes[end], {place, end}});
  }
  if (use.holds == Need::none) return;
  read({step.start, step.time_of(kEnd), use.holds, place, kEnd, true});
  longest_reading_ = std::max(longest_reading_, step.duration);
}

void Line::remove(const Use& use, StepIndex place) {
  const auto erase_last = [](auto& items, const auto& is_own) {
    const auto found = std::find_if(items.rbegin(), items.rend(), is_own);
    assert(found != items.rend() && "a use is removed only after it was added");
    items.erase(std::next(found).base());
  };
  for (const Write write : use.writes) {
    if (write != Write::none)
      erase_last(writings_, [&](const Writing& each) { return each.point.step == place; });
  }
  for (const Need need : {use.needs[kStart], use.needs[kEnd], use.holds}) {
    if (need != Need::none) erase_last(readings_, [&](const Reading& each) { return each.step == place; });
  }
}

bool Line::comes_to(bool truth) const {
  for (auto each = writings_.rbegin(); each != writings_.rend(); ++each) {
    if (each->write == write_of(truth)) return true;
    if (each->point.step != kNoStep && is_definite(each->write)) return false;
  }
  return initially_ == truth;
}

bool Line::is_ever(bool truth) const {
  return initially_ == truth ||
         std::ranges::find(writings_, write_of(truth), &Writing::write) != writings_.end();
}

double Line::closes_after(double time, bool truth) const {
  const auto next = std::find_if(first_after(time + kTimeNoise), writings_.end(), [&](const Writing& each) {
    return each.point.step == kNoStep && each.write == write_of(!truth);
  });
  return next == writings_.end() ? HUGE_VAL : next->time;
}

double Line::lost_at(bool truth) const {
  const bool is_lost = !writings_.empty() && writings_.back().point.step == kNoStep &&
                       writings_.back().write == write_of(!truth);
  return is_lost ? writings_.back().time : HUGE_VAL;
}

}  // namespace skua::timeline
