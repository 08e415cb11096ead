#include "planner/schedule/schedule.h"

#include <algorithm>
#include <cassert>

#include "planner/pddl/times.h"

namespace skua::schedule {
namespace {

using ground::Touch;
using Mode = Touch::Mode;
using Part = ground::Timing::Part;

constexpr std::uint32_t kChannels = 4;

std::uint32_t channel_of(Touch touch, std::size_t mode) {
  return kChannels * touch.variable + static_cast<std::uint32_t>(mode);
}

bool is_hold(Touch touch) {
  return touch.mode == Mode::holds_true || touch.mode == Mode::holds_false;
}
bool is_release(Touch touch) {
  return touch.mode >= Mode::releases_true;
}

/// The channel in which a touch is recorded. The end of an invariant counts as its last need.
std::uint32_t own_channel(Touch touch) {
  return channel_of(touch, is_release(touch) ? index(touch.mode) % 2 : index(touch.mode));
}

/// Visits the channels that a touch must follow. A need follows the writes that it relies on, and a write
/// follows the opposite writes and the needs that it would spoil.
template <class Visit>
void for_each_followed(Touch touch, const Visit& visit) {
  const std::size_t side = index(touch.mode) % 2;
  if (touch.writes()) {
    visit(channel_of(touch, 1 - side));
    visit(channel_of(touch, index(Mode::removes) - side));
  } else if (!is_release(touch)) {
    visit(channel_of(touch, index(Mode::adds) + side));
  }
}

bool share_any(const std::vector<ground::Footprint::Variable>& some,
               const std::vector<ground::Footprint::Variable>& others) {
  return std::ranges::find_first_of(some, others) != some.end();
}

bool disturbs(const ground::Footprint& writer, const ground::Footprint& other) {
  return (other.reads_everything && !(writer.adds.empty() && writer.removes.empty())) ||
         share_any(writer.adds, other.reads) || share_any(writer.removes, other.reads) ||
         share_any(writer.removes, other.adds);
}

}  // namespace

Schedule::Schedule(const ground::Task& task, std::size_t variables, double epsilon,
                   std::optional<double> horizon)
    : epsilon_(ticks_of(epsilon)),
      horizon_(std::min(kNever - 1, horizon ? ticks_of(*horizon) : kNever)),
      calendar_(task, epsilon_),
      network_(calendar_),
      finish_(network_.add_point(0, horizon_)),
      latest_(kChannels * variables),
      first_watch_(kChannels * variables, kNoWatch) {}

Ticks Schedule::ready_time(const ground::Touches& touches) const {
  Ticks ready = 0;
  for (const Touch touch : touches) {
    for_each_followed(touch, [&](std::uint32_t channel) {
      if (const std::optional<Point> latest = latest_[channel])
        ready = std::max(ready, time(*latest) + (is_hold(touch) ? 0 : epsilon_));
    });
  }
  return ready;
}

Span Schedule::preview(const ground::Timing& timing, Ticks ready, Ticks duration) const {
  if (timing.part == Part::timed) return {duration, duration};
  Ticks start = std::max({ready, ready_time(timing.at_start), ready_time(timing.at_end) - duration});
  while (!timing.windows.empty() && start < kNever) {
    const Span allowed = calendar_.admit(timing.windows, {start, start + duration});
    const Ticks later = allowed.start == kNever ? kNever : std::max(allowed.start, allowed.end - duration);
    if (later == std::exchange(start, later)) break;
  }
  return start + duration <= horizon_ ? Span{start, start + duration} : Span{kNever, kNever};
}

double Schedule::lateness() const {
  double sum = 0;
  for (std::size_t first = 0; first < latest_.size(); first += kChannels) {
    Ticks free_from = 0;
    for (const std::optional<Point> latest : std::span(latest_).subspan(first, kChannels))
      free_from = std::max(free_from, latest ? time(*latest) : 0);
    sum += time_of(free_from);
  }
  return sum;
}

bool Schedule::follow(const ground::Touches& touches, Point point) {
  bool is_consistent = true;
  for (const Touch touch : touches) {
    for_each_followed(touch, [&](std::uint32_t channel) {
      if (const std::optional<Point> latest = latest_[channel]; latest && is_consistent)
        is_consistent = network_.require(*latest, point, is_hold(touch) ? 0 : epsilon_);
    });
  }
  return is_consistent;
}

bool Schedule::precede_watchers(Touch touch, Point point) {
  for (std::uint32_t at = first_watch_[own_channel(touch)]; at != kNoWatch; at = watches_[at].next) {
    const Point watcher = steps_[watches_[at].step].end;
    const bool is_own = steps_[watches_[at].step].start == point || watcher == point;
    if (is_pending_[watches_[at].step] && !is_own &&
        !network_.require(point, watcher, is_release(touch) ? 0 : epsilon_))
      return false;
  }
  return true;
}

bool Schedule::mark(const ground::Touches& touches, Point point) {
  for (const Touch touch : touches) {
    if (is_hold(touch)) continue;
    std::optional<Point>& latest = latest_[own_channel(touch)];
    const std::optional<Point> before = marks_.emplace_back(own_channel(touch), latest).second;
    latest = point;
    if (before || is_release(touch)) {
      // A write may coincide with the end of an invariant, so that is recorded as a need epsilon earlier.
      const Ticks offset = is_release(touch) ? -epsilon_ : 0;
      latest = network_.add_point(std::max(time(point) + offset, before ? time(*before) : -epsilon_));
      if (!network_.require(point, *latest, offset) || (before && !network_.require(*before, *latest, 0)))
        return false;
    }
    if (!watches_.empty() && !precede_watchers(touch, point)) return false;
  }
  return true;
}

void Schedule::watch(const ground::Touches& touches) {
  is_pending_.back() = true;
  for (const Touch touch : touches) {
    for_each_followed(touch, [&](std::uint32_t channel) {
      watches_.push_back({channel, static_cast<std::uint32_t>(steps_.size() - 1), first_watch_[channel]});
      first_watch_[channel] = static_cast<std::uint32_t>(watches_.size() - 1);
    });
  }
}

void Schedule::expect(const ground::Operator& op, const ground::Timing& timing, double time) {
  const Point point = network_.add_point(ticks_of(time), ticks_of(time));
  steps_.push_back({&op, &timing, point, point});
  is_pending_.push_back(true);
  watch(timing.at_start);
}

bool Schedule::bound(Step step, DurationBounds bounds) {
  return bounds.shortest <= bounds.longest && network_.require(step.start, step.end, bounds.shortest) &&
         (bounds.longest >= kNever || network_.require(step.end, step.start, -bounds.longest));
}

bool Schedule::open_action(Step step) {
  open_.push_back(steps_.size() - 1);
  watch(step.timing->at_end);
  // Whatever would break the invariant must wait for the end, and that is known already.
  return std::ranges::all_of(step.timing->at_end, [&](Touch touch) {
    return !is_release(touch) || precede_watchers(touch, step.end);
  });
}

bool Schedule::close(std::size_t place, DurationBounds bounds) {
  const Step step = steps_[place];
  last_added_ = step.end;
  is_pending_[place] = false;
  closings_.push_back(place);
  if (step.timing->part == Part::timed) {
    ++timed_added_;
    return mark(step.timing->at_start, step.start);
  }
  std::erase(open_, place);
  return bound(step, bounds) && follow(step.timing->at_end, step.end) && mark(step.timing->at_end, step.end);
}

bool Schedule::add(const ground::Operator& op, const ground::Timing& timing, DurationBounds bounds) {
  if (timing.part == Part::timed) {
    assert(steps_[timed_added_].timing == &timing && "timed effects are added in the order of their times");
    return close(timed_added_, bounds);
  }
  if (timing.part == Part::end) {
    const auto start = std::ranges::find(open_, timing.activity,
                                         [&](std::size_t place) { return steps_[place].timing->activity; });
    return start != open_.end() && close(*start, bounds);
  }
  const Point start = network_.add_point(ready_time(timing.at_start));
  last_added_ = start;
  const Step step{&op, &timing, start, timing.part == Part::instant ? start : network_.add_point()};
  steps_.push_back(step);
  is_pending_.push_back(false);
  const bool is_placed = follow(timing.at_start, start) && follow(timing.at_end, step.end) &&
                         (step.end == start || bound(step, bounds)) &&
                         (timing.windows.empty() || network_.confine(start, step.end, timing.windows)) &&
                         network_.require(step.end, finish_, 0) && mark(timing.at_start, start);
  return is_placed && (timing.part == Part::start ? open_action(step) : mark(timing.at_end, step.end));
}

bool Schedule::finish(const ground::Touches& goal) {
  return std::ranges::all_of(goal, [&](Touch touch) {
    bool is_consistent = precede_watchers(touch, finish_);
    for_each_followed(touch, [&](std::uint32_t channel) {
      if (const std::optional<Point> latest = latest_[channel]; latest && is_consistent)
        is_consistent = network_.require(*latest, finish_, 0);
    });
    return is_consistent;
  });
}

/// Returns whether it has moved anything.
bool Schedule::separate_once() {
  struct PlacedSnap {
    Point point;
    const ground::Footprint* footprint;
    const Step* step;
  };
  std::vector<PlacedSnap> all;
  for (const Step& step : steps_) {
    all.push_back({step.start, &step.op->footprint, &step});
    if (step.end != step.start) all.push_back({step.end, &step.timing->end_footprint, &step});
  }
  std::ranges::stable_sort(all, {}, [&](const PlacedSnap& each) { return time(each.point); });
  bool has_moved = false;
  for (auto later = all.begin(); later != all.end(); ++later) {
    for (auto earlier = std::make_reverse_iterator(later);
         earlier != all.rend() && std::abs(time(later->point) - time(earlier->point)) < epsilon_; ++earlier) {
      if (earlier->step == later->step ||
          (earlier->step->timing->part == Part::timed && later->step->timing->part == Part::timed) ||
          !(disturbs(*earlier->footprint, *later->footprint) ||
            disturbs(*later->footprint, *earlier->footprint)))
        continue;
      for (const auto& [from, to] :
           {std::pair(earlier->point, later->point), std::pair(later->point, earlier->point)}) {
        const Network::Checkpoint before = network_.checkpoint();
        if (network_.require(from, to, epsilon_)) {
          has_moved = true;
          break;
        }
        network_.restore(before);
      }
    }
  }
  return has_moved;
}

pddl::Plan Schedule::plan() {
  // Each round orders at least one more pair for good, so this ends.
  while (separate_once()) {
  }
  pddl::Plan plan{{}, pddl::round_time(time_of(makespan()))};
  for (const auto& [op, timing, start, end] : steps_) {
    if (timing->part == Part::timed) continue;
    plan.steps.push_back({pddl::round_time(time_of(time(start))), op->name, op->arguments, std::nullopt});
    if (end != start) plan.steps.back().duration = time_of(time(end) - time(start));
  }
  std::ranges::stable_sort(plan.steps, {}, &pddl::PlanStep::time);
  return plan;
}

Schedule::Checkpoint Schedule::checkpoint() const {
  return {network_.checkpoint(), steps_.size(), marks_.size(), watches_.size(), closings_.size()};
}

void Schedule::restore(const Checkpoint& checkpoint) {
  network_.restore(checkpoint.network);
  for (; marks_.size() > checkpoint.marks; marks_.pop_back())
    latest_[marks_.back().first] = marks_.back().second;
  for (; watches_.size() > checkpoint.watches; watches_.pop_back())
    first_watch_[watches_.back().channel] = watches_.back().next;
  for (; closings_.size() > checkpoint.closings; closings_.pop_back()) {
    const std::size_t place = closings_.back();
    is_pending_[place] = true;
    if (steps_[place].timing->part == Part::timed) {
      --timed_added_;
    } else {
      open_.insert(std::ranges::lower_bound(open_, place), place);
    }
  }
  while (!open_.empty() && open_.back() >= checkpoint.steps) open_.pop_back();
  steps_.resize(checkpoint.steps);
  is_pending_.resize(checkpoint.steps);
}

}  // namespace skua::schedule
