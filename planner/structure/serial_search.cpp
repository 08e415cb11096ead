#include "planner/structure/serial_search.h"

#include <ranges>

namespace skua::structure {
namespace {

using timeline::kTimeNoise;

bool is_better(const Timetable& one, const Timetable& other) {
  return one.is_feasible != other.is_feasible ? one.is_feasible : one.cost < other.cost - kTimeNoise;
}

}  // namespace

SerialSearch::SerialSearch(const Project& project, std::uint64_t seed)
    : project_(project),
      random_(seed),
      urgency_(project.activities.size()),
      profiles_(project.resources.size()) {
  double total = 0;
  for (const ActivityId id : project.activities.ids()) {
    order_.push_back(id);
    best_.starts.add(static_cast<double>(index(id)));
    best_.modes.add(0);
    for (const Mode& mode : project.activities[id].modes) {
      has_windows_ |=
          mode.windows.size() > 1 || mode.windows[0].opens > 0 || mode.windows[0].closes < HUGE_VAL;
      penalty_ = std::max(penalty_,
                          3 * (std::abs(project.cost_per_time) + std::abs(mode.cost) / (mode.duration + 1)));
    }
    total += project.activities[id].modes[0].duration;
  }
  for (const ActivityId id : std::views::reverse(order_)) {
    const Mode& mode = project.activities[id].modes[0];
    urgency_[id] = std::min(mode.windows.back().closes, total - mode.duration);
    for (const ActivityId later : project.activities[id].successors)
      urgency_[id] = std::min(urgency_[id], urgency_[later] - mode.duration);
  }
  justify(best_);
  population_.push_back(best_);
}

/// If it fits into no window, the start is after the last.
double SerialSearch::earliest_start(const Mode& mode, double time, bool heeds_windows) {
  for (double tried = -1; tried != time;) {
    if (const double allowed = earliest_in(mode.windows, time); heeds_windows && allowed < HUGE_VAL)
      time = allowed;
    tried = time;
    for (const auto& [resource, amount] : mode.demands) {
      if (project_.resources[resource].kind == Resource::Kind::consumable) continue;
      const Profile& profile = profiles_[resource];
      const double most = project_.resources[resource].safe_capacity - amount;
      auto piece =
          std::ranges::upper_bound(profile, time + kTimeNoise, {}, &std::pair<double, double>::first) - 1;
      for (; piece + 1 != profile.end() && piece->first < time + mode.duration - kTimeNoise;
           ++piece, ++work) {
        if (piece->second > most) time = (piece + 1)->first;
      }
      work += 3;
    }
  }
  return time;
}

void SerialSearch::occupy(const Mode& mode, double start) {
  for (const auto& [resource, amount] : mode.demands) {
    Profile& profile = profiles_[resource];
    if (project_.resources[resource].kind == Resource::Kind::consumable) {
      profile[0].second += amount;
      continue;
    }
    const auto split_at = [&](double time) {
      auto piece =
          std::ranges::upper_bound(profile, time + kTimeNoise, {}, &std::pair<double, double>::first) - 1;
      if (piece->first < time - kTimeNoise) piece = profile.insert(piece + 1, {time, piece->second});
      return static_cast<std::size_t>(piece - profile.begin());
    };
    const std::size_t first = split_at(start);
    const std::size_t last = split_at(start + mode.duration);
    for (std::size_t i = first; i < last; ++i) profile[i].second += amount;
    work += 6;
  }
}

/// By how much it would overdraw the consumables, or a resource that is too small for it.
double SerialSearch::excess_of(const Mode& mode) const {
  double excess = 0;
  for (const auto& [id, amount] : mode.demands) {
    const Resource& resource = project_.resources[id];
    const double used = resource.kind == Resource::Kind::consumable ? profiles_[id][0].second : 0;
    excess += std::clamp(used + amount - resource.safe_capacity, 0.0, amount);
  }
  return excess;
}

std::uint32_t SerialSearch::choose_mode(const Activity& activity, double ready) {
  std::pair best(HUGE_VAL, 0U);
  for (std::uint32_t i = 0; i < activity.modes.size(); ++i) {
    const Mode& mode = activity.modes[i];
    const double start = earliest_start(mode, ready, has_windows_);
    const double faults = excess_of(mode) + std::max(0.0, start - mode.windows.back().closes);
    best = std::min(
        best, {(project_.cost_per_time + 1e-6) * (start + mode.duration) + mode.cost + penalty_ * faults, i});
  }
  return best.second;
}

void SerialSearch::generate(Timetable& timetable, Direction direction) {
  const bool is_forward = direction == Direction::forward;
  // Ties go by id, which keeps the precedences.
  std::ranges::sort(order_, {}, [&](ActivityId id) {
    return std::pair(timetable.starts[id], is_forward ? index(id) : SIZE_MAX - index(id));
  });
  for (Profile& profile : profiles_) profile.assign(1, {-HUGE_VAL, 0});
  makespan_ = 0;
  double cost = project_.cost_at_first;
  double faults = 0;
  for (const ActivityId id : order_) {
    const Activity& activity = project_.activities[id];
    double ready = 0;
    for (const ActivityId earlier : is_forward ? activity.predecessors : activity.successors)
      ready = std::max(ready, timetable.starts[earlier] + duration_of(timetable, earlier));
    if (timetable.modes[id] == kAnyMode) timetable.modes[id] = choose_mode(activity, ready);
    const Mode& mode = activity.modes[timetable.modes[id]];
    const double start = timetable.starts[id] = earliest_start(mode, ready, is_forward && has_windows_);
    faults += excess_of(mode) + std::max(0.0, start - mode.windows.back().closes);
    occupy(mode, start);
    makespan_ = std::max(makespan_, start + mode.duration);
    cost += mode.cost;
  }
  timetable.cost = cost + project_.cost_per_time * makespan_ + penalty_ * faults;
  timetable.is_feasible = faults == 0;
  work += 10 * order_.size();
}

void SerialSearch::justify(Timetable& timetable) {
  for (const ActivityId id : project_.activities.ids()) {
    for (const ActivityId earlier : project_.activities[id].predecessors)
      timetable.starts[id] = std::max(timetable.starts[id], timetable.starts[earlier]);
  }
  generate(timetable, Direction::forward);
  if (project_.cost_per_time <= 0) return;
  Timetable shifted = timetable;
  for (const Direction direction : {Direction::backward, Direction::forward}) {
    // Mirrored in time, the last to end is the first to start.
    for (const ActivityId id : order_)
      shifted.starts[id] =
          std::round((makespan_ - shifted.starts[id] - duration_of(shifted, id)) * 1e7) / 1e7;
    generate(shifted, direction);
  }
  // The shift to the right has not heeded the windows.
  if (shifted.cost <= timetable.cost) timetable = std::move(shifted);
}

Timetable SerialSearch::draw_schedule() {
  Timetable drawn = best_;
  const double spread = makespan_ * random_.between(0, 0.6);
  const double fixed_share = random_.between(0, 0.5);
  for (const ActivityId id : order_) {
    const std::size_t modes = project_.activities[id].modes.size();
    drawn.starts[id] = urgency_[id] + random_.between(0, spread);
    drawn.modes[id] =
        random_.chance(fixed_share) ? static_cast<std::uint32_t>(random_.below(modes)) : kAnyMode;
  }
  return drawn;
}

/// A stretch of time from one parent, with what comes before and after it in the order of the other.
Timetable SerialSearch::cross(const Timetable& one, const Timetable& other) {
  Timetable child = one;
  const double from = random_.between(-0.2, 0.8) * makespan_;
  const double to = from + random_.between(0.2, 0.7) * makespan_;
  for (const ActivityId id : order_) {
    if (one.starts[id] >= from && one.starts[id] <= to) continue;
    child.starts[id] = other.starts[id] + (one.starts[id] < from ? -4 : 4) * makespan_;
    child.modes[id] = other.modes[id];
  }
  return child;
}

void SerialSearch::mutate(Timetable& timetable) {
  for (std::size_t count = 1 + random_.below(3 + order_.size() / 30); count > 0; --count) {
    const ActivityId id = order_[random_.below(order_.size())];
    const Activity& activity = project_.activities[id];
    timetable.starts[id] += makespan_ * random_.between(-0.25, 0.25);
    if (activity.modes.size() > 1)
      timetable.modes[id] =
          random_.chance(0.3) ? kAnyMode : static_cast<std::uint32_t>(random_.below(activity.modes.size()));
  }
}

/// It replaces a near twin or else the worst, so that the population stays diverse.
void SerialSearch::admit(Timetable child) {
  ++fruitless_;
  if (is_better(child, best_)) best_ = child;
  const auto is_twin = [&](const Timetable& known) {
    const auto differs = [&](ActivityId id) { return known.starts[id] != child.starts[id]; };
    return known.cost == child.cost &&
           static_cast<std::size_t>(std::ranges::count_if(order_, differs)) <= order_.size() / 4;
  };
  auto rival = std::ranges::find_if(population_, is_twin);
  if (rival == population_.end() && population_.size() < size_)
    return population_.push_back(std::move(child));
  if (rival == population_.end()) rival = std::ranges::max_element(population_, {}, &Timetable::cost);
  work += population_.size() * (1 + order_.size() / 50);
  if (child.cost < rival->cost - kTimeNoise) fruitless_ = 0;
  if (child.cost <= rival->cost) *rival = std::move(child);
}

void SerialSearch::step() {
  // A population that has stopped gaining gives way to a larger one.
  constexpr std::size_t kLargest = 400;
  if (fruitless_ > 10 * size_) {
    population_.clear();
    size_ = std::min(kLargest, 2 * size_);
    fruitless_ = 0;
  }
  const auto parent = [&]() -> const Timetable& {
    const Timetable& one = population_[random_.below(population_.size())];
    const Timetable& other = population_[random_.below(population_.size())];
    return one.cost <= other.cost ? one : other;
  };
  Timetable child;
  if (population_.size() < size_) {
    child = draw_schedule();
  } else {
    const Timetable& first = parent();
    child = cross(first, parent());
    mutate(child);
  }
  justify(child);
  admit(std::move(child));
}

}  // namespace skua::structure
