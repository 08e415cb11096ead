#include "planner/execute/agenda.h"

#include <algorithm>

#include "planner/schedule/network.h"

namespace skua::execution {

Agenda::Agenda(const pddl::Plan& pending, const Situation& situation, const Terms& terms,
               const Budget& budget)
    : end_time_(pending.end_time) {
  const double now = situation.now();
  const double epsilon = situation.time_model().epsilon;
  for (const Running& running : situation.running()) {
    items_.push_back({running.step, running.id});
    items_.back().step.duration = expected_end(situation, running, terms) - running.step.time;
  }
  for (const pddl::PlanStep& step : pending.steps)
    items_.push_back({.step = step, .stretch = terms.stretch_of(step.action), .release = now});
  final_wait_ = end_time_.value_or(0) - last_end();
  if (!situation.has_time()) return;

  std::vector<validation::Dependency> dependencies;
  Lookahead(situation, terms, budget).check(pending, budget, {.dependencies = &dependencies});
  const auto point_of = [&](std::size_t item, double time) {
    return Point{item, now + time > std::max(now, items_[item].step.time) + pddl::kTimeTolerance};
  };
  auto orderings = std::make_shared<std::vector<Ordering>>();
  for (const auto& [earlier, later] : dependencies) {
    if (!later.step || earlier.step == later.step || items_[*later.step].id) continue;
    const double gap = std::min(epsilon, later.time - earlier.time);
    const Point point = point_of(*later.step, later.time);
    if (earlier.step) {
      orderings->push_back({point_of(*earlier.step, earlier.time), point, gap});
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
    item.lag = item.step.time - std::max(item.release, item.release_of_end - item.step.duration.value_or(0));
  const auto time_of = [&](Point point) { return items_[point.item].step.time + offset_of(point); };
  for (const auto& [earlier, later, gap] : *orderings_)
    items_[later.item].lag = std::min(items_[later.item].lag, time_of(later) - time_of(earlier) - gap);
  for (Item& item : items_) item.lag = std::max(0.0, item.lag);
}

double Agenda::last_end() const {
  double last = 0;
  for (const Item& item : items_) last = std::max(last, item.step.time + item.step.duration.value_or(0));
  return last;
}

pddl::Plan Agenda::pending() const {
  pddl::Plan plan{{}, end_time_};
  for (const Item& item : items_) {
    if (!item.id) plan.steps.push_back(item.step);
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
    item.step.time = step.time;
    return;
  }
}

void Agenda::note_end(StepId id, double time) {
  for (Item& item : items_) {
    if (item.id == id) item.step.duration = time - item.step.time;
  }
}

void Agenda::note_abort(StepId id) {
  for (Item& item : items_) {
    if (item.id == id) item.id.reset();
  }
}

Agenda Agenda::shifted(Shift shift, const Situation& situation, const Terms& terms, double earliest) const {
  using schedule::ticks_of;
  Agenda next = *this;
  if (!situation.has_time()) return next;
  const double now = situation.now();
  const auto lag_of = [&](const Item& item) {
    return shift == Shift::along && std::isfinite(item.lag) ? item.lag : 0;
  };
  const schedule::Calendar no_windows({}, 0);
  schedule::Network network(no_windows);
  for (Item& item : next.items_) {
    pddl::PlanStep& step = item.step;
    const auto running = std::ranges::find(situation.running(), item.id, &Running::id);
    const double stretch = terms.stretch_of(step.action);
    if (running != situation.running().end())
      step.duration = expected_end(situation, *running, terms) - step.time;
    if (!item.id) {
      if (step.duration)
        step.duration = pddl::round_time(*step.duration * stretch / std::exchange(item.stretch, stretch));
      const double release =
          std::max(item.release, item.release_of_end - step.duration.value_or(0)) + lag_of(item);
      const double floor = std::abs(step.time - now) < pddl::kTimeTolerance ? now : earliest;
      step.time = std::max({floor, release, shift == Shift::later ? step.time : 0});
    }
    // The network counts from now, since its times have nine decimals whatever their size.
    network.add_point(ticks_of(step.time - now));
  }
  for (const auto& [earlier, later, gap] : *orderings_) {
    const Item& item = next.items_[later.item];
    const double lead = next.offset_of(earlier) + gap + lag_of(item) - next.offset_of(later);
    // Steps that no longer fit round each other stay as they are, for the check to refuse.
    if (!item.id && !network.require(static_cast<schedule::Point>(earlier.item),
                                     static_cast<schedule::Point>(later.item), ticks_of(lead)))
      return next;
  }
  for (std::size_t i = 0; i < items_.size(); ++i) {
    if (!items_[i].id)
      next.items_[i].step.time =
          pddl::round_time(now + schedule::time_of(network.time(static_cast<schedule::Point>(i))));
  }
  if (end_time_ && shift == Shift::along) next.end_time_ = pddl::round_time(next.last_end() + final_wait_);
  return next;
}

}  // namespace skua::execution
