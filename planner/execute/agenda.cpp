#include "planner/execute/agenda.h"

#include <algorithm>

#include "planner/library/task_data.h"
#include "planner/schedule/network.h"
#include "planner/slack/durations.h"

namespace skua::execution {

Agenda::Agenda(const Pending& pending, const Situation& situation, const Terms& terms, const Budget& budget)
    : end_time_(pending.end_time) {
  const double now = situation.now();
  for (const Running& running : situation.running()) {
    const auto stop = pending.stops.find(running.id);
    const double length = (stop != pending.stops.end() ? stop->second : running.end()) - running.step.time;
    items_.push_back({running.step, length, !running.is_fixed(), running.id});
  }
  for (const pddl::PlanStep& step : pending.steps) {
    const pddl::DurativeAction* const action = library::durative_action(situation.task(), step.action);
    items_.push_back({.step = step,
                      .length = step.duration.value_or(0) / terms.stretch_of(step.action),
                      .is_elastic = action != nullptr && !slack::has_fixed_duration(*action),
                      .release = now});
  }
  set_lengths(Shift::along, situation, terms);
  final_wait_ = end_time_.value_or(0) - last_end();
  if (!situation.has_time()) return;

  std::vector<validation::Dependency> dependencies;
  Lookahead(situation, terms, budget).check(pending, budget, {.dependencies = &dependencies});
  const auto point_of = [&](std::size_t item, double time) {
    return Point{item, now + time > std::max(now, items_[item].step.time) + pddl::kTimeTolerance};
  };
  auto orderings = std::make_shared<std::vector<Ordering>>();
  for (const auto& [earlier, later] : dependencies) {
    if (!later.step || earlier.step == later.step) continue;
    const double gap = std::min(situation.time_model().epsilon, later.time - earlier.time);
    const Point point = point_of(*later.step, later.time);
    if (earlier.step) {
      orderings->push_back({point_of(*earlier.step, earlier.time), point, gap});
      // An invariant may begin or end in one instant with what it needs, and then either may be the first.
      if (gap < pddl::kTimeTolerance) orderings->push_back({point, orderings->back().earlier, 0});
    } else {
      double& release = point.is_end ? items_[point.item].release_of_end : items_[point.item].release;
      release = std::max(release, now + earlier.time + gap);
    }
  }
  orderings_ = std::move(orderings);
  find_lags();
}

void Agenda::find_lags() {
  for (Item& item : items_)
    item.lag = std::min(item.step.time - item.release,
                        item.is_elastic ? HUGE_VAL : item.end() - item.release_of_end);
  for (const auto& [earlier, later, gap] : *orderings_) {
    double& lag = items_[later.item].lag;
    if (moves_step(later)) lag = std::min(lag, time_of(later) - time_of(earlier) - gap);
  }
  for (Item& item : items_) item.lag = item.id ? 0 : std::max(0.0, item.lag);
}

double Agenda::last_end() const {
  double last = 0;
  for (const Item& item : items_) last = std::max(last, item.end());
  return last;
}

Pending Agenda::pending() const {
  Pending plan{{{}, end_time_}};
  for (const Item& item : items_) {
    if (!item.id) plan.steps.push_back(item.step);
    if (item.id && item.is_elastic && !item.has_ended) plan.stops[*item.id] = pddl::round_time(item.end());
  }
  std::ranges::stable_sort(plan.steps, {}, &pddl::PlanStep::time);
  return plan;
}

std::optional<pddl::PlanStep> Agenda::find(const pddl::PlanStep& step) const {
  for (const Item& item : items_) {
    if (!item.id && is_same_action(item.step, step)) return item.step;
  }
  return std::nullopt;
}

void Agenda::note_start(const pddl::PlanStep& step, StepId id) {
  for (Item& item : items_) {
    if (item.id || !is_same_action(item.step, step)) continue;
    item.id = id;
    item.step = step;
    return;
  }
}

void Agenda::note_end(StepId id, double time) {
  for (Item& item : items_) {
    if (item.id != id) continue;
    item.step.duration = time - item.step.time;
    item.has_ended = true;
  }
}

void Agenda::note_abort(StepId id) {
  for (Item& item : items_) {
    if (item.id == id) item.id.reset();
  }
}

void Agenda::set_lengths(Shift shift, const Situation& situation, const Terms& terms) {
  for (Item& item : items_) {
    pddl::PlanStep& step = item.step;
    if (!step.duration || item.has_ended) continue;
    const auto running = std::ranges::find(situation.running(), item.id, &Running::id);
    const bool is_running = running != situation.running().end();
    if (is_running && running->is_fixed()) {
      item.is_elastic = false;
      item.length = running->shortest;
      step.duration = expected_end(situation, *running, terms) - step.time;
    } else if (item.is_elastic) {
      step.duration = std::max(shift == Shift::later ? *step.duration : item.length,
                               is_running ? situation.now() - step.time : 0);
    } else {
      step.duration = item.length * terms.stretch_of(step.action);
    }
    step.duration = pddl::round_time(*step.duration);
  }
}

/// The earliest times that the orderings allow. If they allow none, the steps stay, for a check to refuse.
void Agenda::propagate(Shift shift, double now, double earliest) {
  using schedule::ticks_of;
  const schedule::Calendar no_windows({}, 0);
  schedule::Network network(no_windows);
  const auto node_of = [](Point point) {
    return static_cast<schedule::Point>(2 * point.item + (point.is_end ? 1 : 0));
  };
  const auto lag_at = [&](Point point) {
    return shift == Shift::along && moves_step(point) ? items_[point.item].lag : 0;
  };
  bool is_consistent = true;
  for (std::size_t i = 0; i < items_.size(); ++i) {
    Item& item = items_[i];
    double start = item.step.time;
    if (!item.id) {
      const double floor = std::abs(start - now) < pddl::kTimeTolerance ? now : earliest;
      item.step.time = std::max(start, floor);
      start = shift == Shift::later ? item.step.time : std::max(floor, item.release + item.lag);
    }
    // The network counts from now, since its times have nine decimals whatever their size.
    const schedule::Point first = network.add_point(ticks_of(start - now));
    const schedule::Point last = network.add_point(
        ticks_of((can_move({i, true}) ? item.release_of_end + lag_at({i, true}) : start) - now));
    const schedule::Ticks length = ticks_of(item.step.duration.value_or(0));
    is_consistent = is_consistent && network.require(first, last, length) &&
                    (item.is_elastic || network.require(last, first, -length));
  }
  for (const auto& [earlier, later, gap] : *orderings_) {
    if (can_move(later))
      is_consistent =
          is_consistent && network.require(node_of(earlier), node_of(later), ticks_of(gap + lag_at(later)));
  }
  for (std::size_t i = 0; is_consistent && i < items_.size(); ++i) {
    pddl::PlanStep& step = items_[i].step;
    const schedule::Ticks start = network.time(node_of({i, false}));
    if (!items_[i].id) step.time = pddl::round_time(now + schedule::time_of(start));
    if (items_[i].is_elastic) step.duration = schedule::time_of(network.time(node_of({i, true})) - start);
  }
}

Agenda Agenda::shifted(Shift shift, const Situation& situation, const Terms& terms, double earliest) const {
  Agenda next = *this;
  if (!situation.has_time()) return next;
  next.set_lengths(shift, situation, terms);
  next.propagate(shift, situation.now(), earliest);
  if (end_time_ && shift == Shift::along) next.end_time_ = pddl::round_time(next.last_end() + final_wait_);
  return next;
}

}  // namespace skua::execution
