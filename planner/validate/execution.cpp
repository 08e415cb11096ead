#include "planner/validate/execution.h"

#include <map>
#include <set>

#include <fmt/format.h>

#include "planner/pddl/faults.h"
#include "planner/pddl/table_forms.h"
#include "planner/validate/explain.h"
#include "planner/validate/inquiry.h"
#include "planner/validate/rounding.h"

namespace skua::validation {
namespace {

// Slots are numbered as the plan meets them, so only the order of names is the same for two plans.
template <class Slot>
std::vector<Slot> columns(const World& world, const auto& slots, std::vector<std::string>& names) {
  std::map<std::string, Slot> by_name;
  for (const Slot slot : slots) {
    if constexpr (std::is_same_v<Slot, FluentSlot>) {
      if (world.is_object_fluent(slot) || pddl::is_table_helper(world.name(slot))) continue;
    }
    if (!world.is_static(slot)) by_name.emplace(world.name(slot), slot);
  }
  std::vector<Slot> sorted;
  for (const auto& [name, slot] : by_name) {
    names.push_back(name);
    sorted.push_back(slot);
  }
  return sorted;
}

}  // namespace

Execution::Execution(const World& model, bool discrete, Trace* trace, const Budget& budget)
    : world(model),
      poller(budget),
      monitors(model),
      violated_by_steps(model.task().preference_count()),
      is_discrete_(discrete),
      trace_(trace),
      facts_(model.initial_facts),
      values_(model.initial_values),
      watchlist_(model) {
  for (const double value : values_) errors_.add(error_of({.value = value}, values_));
  derive();
  if (trace_ == nullptr) return;
  *trace_ = {};
  traced_fluents_ = columns<FluentSlot>(world, values_.ids(), trace_->fluents);
  traced_facts_ = columns<FactSlot>(world, facts_.ids(), trace_->facts);
  record(Trace::Cause::time);
}

void Execution::record(Trace::Cause cause, const std::string& name, double at, const Values& values) {
  if (trace_ == nullptr) return;
  Trace::Row& row = trace_->rows.emplace_back(Trace::Row{at, cause, name, {}, {}});
  for (const FluentSlot fluent : traced_fluents_)
    row.values.push_back(unless_noise(values[fluent], errors_[fluent]));
  for (const FactSlot fact : traced_facts_) row.truths.push_back(facts_[fact]);
}

void Execution::disturb(Variable variable) {
  watchlist_.readers().for_each_reader(variable, [&](Watcher reader) {
    poller.tick();
    end_coast(coasts_.with(reader));
    watchlist_.mark(reader);
  });
}

void Execution::set(FactSlot fact, bool truth) {
  if (facts_[fact] != truth) disturb(variable_of(fact));
  facts_[fact] = truth;
}

std::vector<std::size_t> Execution::places_of(std::span<const Watcher> watchers) const {
  std::vector<std::size_t> places;
  places.reserve(watchers.size());
  for (const Watcher watcher : watchers) places.push_back(watchlist_.place(watcher));
  return places;
}

void Execution::derive() {
  const std::vector<std::size_t> places =
      places_of(watchlist_.downstream_of(watchlist_.take_marked(Role::derivation), Role::derivation));
  const Judge derived = judge().deriving(world.derivations, places);
  for (const std::size_t place : places) {
    const FactSlot head = world.derivations[place].head;
    set(head, derived.facts()[head]);
  }
  watchlist_.take_marked(Role::derivation);
}

void Execution::review(Role role) {
  std::set<Watcher>& enabled = role == Role::event ? enabled_events_ : sources_;
  for (const Watcher watcher : watchlist_.take_marked(role)) {
    poller.tick();
    const bool is_unblocked = watchlist_.is_unblocked(watcher, judge());
    if (is_unblocked) end_coasts_read_by(watcher);
    if (is_unblocked && is_enabled(watchlist_.rule(watcher), judge())) {
      enabled.insert(watcher);
    } else {
      enabled.erase(watcher);
    }
  }
}

const std::set<Watcher>& Execution::sources() {
  review(Role::process);
  return sources_;
}

Watchers Execution::affected_by_flow() {
  review(Role::event);
  review(Role::process);
  for (;;) {
    Watchers affected = watchlist_.downstream_of({sources_.begin(), sources_.end()});
    const std::size_t known = sources_.size();
    for (const Watcher watcher : affected) {
      poller.tick();
      end_coast(coasts_.with(watcher));
    }
    if (sources_.size() == known) return affected;
  }
}

void Execution::start(const Activity& activity) {
  const Watcher watcher = watchlist_.add(activity);
  running.push_back(&activity);
  running_watchers_.push_back(watcher);
  end_coasts_read_by(watcher);
  if (!activity.flow.numeric.empty() || !activity.flow.conditional.empty()) sources_.insert(watcher);
}

void Execution::finish(const Activity* activity) {
  const auto found = std::ranges::find(running, activity);
  if (found == running.end()) return;
  const auto watcher = running_watchers_.begin() + (found - running.begin());
  end_coast(coasts_.with(*watcher));
  sources_.erase(*watcher);
  watchlist_.remove(*watcher);
  running_watchers_.erase(watcher);
  running.erase(found);
}

std::vector<const Activity*> Execution::take_disturbed_activities() {
  std::vector<const Activity*> activities;
  for (const Watcher watcher : watchlist_.take_marked(Role::activity)) {
    if (const Activity* activity = watchlist_.activity(watcher)) activities.push_back(activity);
  }
  return activities;
}

void Execution::recheck(const Watchers& watchers) {
  for (const Role role : {Role::constraint, Role::promise, Role::activity}) {
    for (const Watcher watcher : watchlist_.with_role(role, watchers)) watchlist_.mark(watcher);
  }
}

Values Execution::shown_values() const {
  Values shown;
  for (const FluentSlot fluent : values_.ids()) shown.add(unless_noise(values_[fluent], errors_[fluent]));
  return shown;
}

void Execution::set(const Moves& moves, const Rates* rates) {
  if (rates != nullptr) add_flow_errors(*rates, moves, values_, errors_);
  for (const auto& [fluent, value] : moves) {
    if (rates == nullptr && value != values_[fluent])
      errors_[fluent] += std::fmax(0, kRoundingError * (std::abs(value) + std::abs(values_[fluent])));
    values_[fluent] = value;
  }
}

void Execution::move_to(Clock clock, const Moves& moves, const Rates* rates) {
  if (inquiry != nullptr) inquiry->before_flow(*this, moves);
  clock_ = clock;
  time = clock.happening + clock.elapsed;
  for (const auto& [fluent, value] : moves) disturb(variable_of(fluent));
  set(moves, rates);
  while (const std::optional<Watcher> part = monitors.take_overdue(time)) {
    end_coast(coasts_.with(*part));
    watchlist_.mark(*part);
  }
  derive();
  if (inquiry != nullptr) inquiry->after_flow(*this, is_discrete_);
  record(Trace::Cause::time);
}

void Execution::apply(std::span<const Change* const> changes) {
  if (inquiry != nullptr) inquiry->before_jump(*this);
  ++jumps;
  std::vector<const Change*> parts;
  std::vector<std::pair<double, double>> operands;  // With their errors.
  for (const Change* change : changes) {
    catch_up(*change);
    for_each_applying(*change, judge(), [&](const Change& part) {
      parts.push_back(&part);
      for (const NumericChange& numeric : part.numeric)
        operands.emplace_back(numeric.value.in(values_), error_of(numeric.value, values_, &errors_));
    });
  }
  for (const Change* part : parts) {
    for (const FactSlot fact : part->removes) set(fact, false);
  }
  auto operand = operands.begin();
  for (const Change* part : parts) {
    for (const FactSlot fact : part->adds) set(fact, true);
    for (const NumericChange& numeric : part->numeric) {
      const auto [by, error] = *operand++;
      disturb(variable_of(numeric.target));
      if (!pddl::is_additive(numeric.update)) disturb(sum_of(numeric.target));
      double& value = values_[numeric.target];
      errors_[numeric.target] = error_after(numeric.update, value, errors_[numeric.target], by, error);
      value = pddl::apply(numeric.update, value, by);
    }
  }
  derive();
}

void Execution::fire(const Rule& event) {
  const Change* change = &event.change;
  apply({&change, 1});
  if (on_event) on_event(event);
  if (inquiry != nullptr)
    inquiry->after_jump(*this, {{Trace::Cause::event, world.name(event), change, &event}});
  if (is_tracing()) record(Trace::Cause::event, world.name(event));
  if (!is_discrete_ && is_enabled(event, judge()))
    throw Failure(pddl::event_stays_enabled_message(world.name(event)), event.schema);
}

bool Execution::settle() {
  std::set<const Rule*> fired;
  for (std::size_t rounds = 0;; ++rounds) {
    std::vector<const Rule*> round;
    const Judge now = judge();
    review(Role::event);
    for (const Watcher event : enabled_events_) {
      poller.tick();
      if (!fired.contains(&watchlist_.rule(event))) round.push_back(&watchlist_.rule(event));
    }
    if (round.empty()) return rounds > 0;
    observe(now);
    if (rounds > pddl::kMaxEventRounds + world.events.size()) {
      throw Failure(pddl::endless_events_message(world.name(*round.front())), round.front()->schema);
    }
    for (const Rule* event : round) {
      if (!is_enabled(*event, judge())) continue;
      fire(*event);
      if (is_discrete_) fired.insert(event);
    }
  }
}

void Execution::fire_at_crossing(const std::vector<const Rule*>& events) {
  for (const Rule* event : events) {
    if (event == events.front() || is_enabled(*event, judge().with_boundaries().deriving(world.derivations)))
      fire(*event);
  }
  settle();
}

void Execution::observe(const Judge& judge) {
  for (const Watcher part : watchlist_.take_marked(Role::promise)) {
    if (const std::optional<std::string> failure = monitors.observe(watchlist_, part, judge, time))
      throw Failure(*failure);
  }
}

Violations Execution::violations() const {
  Violations all = violated_by_steps;
  monitors.count_violations(judge(), time, all);
  return all;
}

Failure Execution::failure_of(const std::string& what, const Test& test, const Judge& judge,
                              std::optional<std::size_t> step) const {
  Failure failure(what + ": " + explain(world, test, judge, shown_values()));
  failure.test = std::make_shared<Test>(blamed_part(test, judge));
  failure.step = step;
  return failure;
}

void Execution::check_constraints(const Judge& judge, std::string_view when) {
  observe(judge);
  for (const Watcher watcher : watchlist_.take_marked(Role::constraint)) {
    const Rule& constraint = watchlist_.rule(watcher);
    if (judge.holds(watchlist_.tests(watcher).front())) continue;
    throw failure_of(fmt::format("the constraint {} fails{}", world.name(constraint), when),
                     constraint.condition, judge);
  }
}

void Execution::check_invariant(const Activity& activity, const Judge& judge, std::string_view when) {
  for (const Test& span : activity.spans) {
    if (!judge.holds(span)) lapsed.insert(&span);
  }
  if (!judge.holds(activity.invariant)) {
    throw failure_of(fmt::format("the invariant of {} fails{}", activity.name, when), activity.invariant,
                     judge, activity.step);
  }
  if (const NumericChange* undefined = find_undefined(activity.flow, judge)) {
    catch_up();
    throw Failure(fmt::format("a rate of {} has no value: {}", activity.name,
                              explain(world, *undefined, shown_values())));
  }
}

}  // namespace skua::validation
