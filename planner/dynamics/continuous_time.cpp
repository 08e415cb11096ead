#include "planner/dynamics/continuous_time.h"

#include <array>

#include "planner/dynamics/remainder.h"

namespace skua::dynamics {
namespace {

using pddl::kSameInstant;
using pddl::kTimeTolerance;

/// Decisions fall on the coarsest of these grids that serves, given as points per unit of time.
constexpr std::array kDecimalGrids = {1e3, 1e6, 1e9};
/// Segments in a row that take no time, before that counts as endless.
constexpr std::size_t kMaxStalls = 200;
/// Segments in a row that the series cut to almost nothing, before the flow counts as blowing up.
constexpr std::size_t kMaxCrawls = 5000;
/// A long wait is only worth offering while it is cheap, so one through a flow with no closed form is cut
/// short.
constexpr std::size_t kSegmentsPerSkip = 16;
constexpr std::size_t kSegmentsPerLookAhead = 4096;

double grid_ceiling(double time, double grid) {
  return pddl::round_time(std::ceil((time - 0.5 / pddl::ticks_per_unit(time)) * grid) / grid);
}
double grid_floor(double time, double grid) {
  return pddl::round_time(std::floor((time + 0.5 / pddl::ticks_per_unit(time)) * grid) / grid);
}

}  // namespace

ContinuousTime::ContinuousTime(const CompiledTask& task, const pddl::TimeModel& model, Executor& executor,
                               const Budget& budget)
    : task_(task),
      delta_(model.delta),
      epsilon_(model.epsilon),
      executor_(executor),
      machine_(executor.machine),
      clock_(task.clock.value_or(Register{})),
      latest_(task.layout, machine_.words()),
      flow_(task, machine_, executor.work),
      crossings_(machine_, flow_),
      sliding_(task, flow_, crossings_),
      poller_(budget),
      saved_(task.layout.words) {}

bool ContinuousTime::begin() {
  latest_.reset();
  const std::uint64_t firings = executor_.firings;
  if (!executor_.settle(task_.event_index)) return false;
  if (executor_.firings != firings) latest_.note_event(0);
  const std::vector<ground::TimedOperator>& timed = task_.source.timed;
  if (!timed.empty() && timed.front().time <= 0 && !apply_timed(timed.front())) return false;
  sign_instant();
  return true;
}

// What may follow a state depends on what has just happened, and on whether the next wait ends a whole step
// later. A search that takes two such states for one can miss the best plan on the grid.
void ContinuousTime::sign_instant() {
  if (!task_.source.tells_instants_apart) return;
  const bool is_on_grid = pddl::round_time(std::round(now() / delta_) * delta_) == now();
  machine_.words()[task_.layout.fact_words - 1] =
      mix_hash(is_on_grid ? 1 : 0, is_recent(latest_.action_time()) ? latest_.hash() : 0);
}

template <class Matches>
bool ContinuousTime::must_end_within(double span, const Matches& matches) {
  return std::ranges::any_of(task_.activities, [&](const CompiledActivity& activity) {
    return machine_.holds(activity.running) && activity.longest && machine_[activity.elapsed] > 0 &&
           machine_.evaluate(*activity.longest) - machine_[activity.elapsed] < span && matches(activity.end);
  });
}

// A state from which time cannot pass must not be stored, or it would stand for others with the same values.
bool ContinuousTime::blocks_what_is_due() {
  const auto next = std::ranges::upper_bound(task_.source.timed, now(), {}, &ground::TimedOperator::time);
  const double too_soon = epsilon_ - kTimeTolerance;
  if (next != task_.source.timed.end() && pddl::time_between(now(), next->time) < too_soon &&
      !is_at_timed_effect() && latest_.interferes_with(next->footprint) && !machine_.holds(task_.goal))
    return true;
  return must_end_within(
      too_soon, [&](ActionId end) { return latest_.interferes_with(task_.source.actions[end].footprint); });
}

bool ContinuousTime::is_at_timed_effect() const {
  return std::ranges::binary_search(task_.source.timed, now(), {}, &ground::TimedOperator::time);
}

bool ContinuousTime::perform(const CompiledOperator& op, const ground::Operator& source) {
  const bool follows_action = latest_.action_time() == now();
  latest_.note_action(source.footprint, now(), is_recent(latest_.action_time()));
  const bool is_end = source.role == ground::Operator::Role::end;
  const bool is_watched = !task_.events.empty() || task_.constraint.source != ground::kTrue;
  // Simultaneous actions all come before the events that they cause. An end that cannot wait is part of this
  // instant, so the events and the constraints wait for it.
  if (is_watched && must_end_within(kTimeTolerance, [&](ActionId end) {
        return !is_end || task_.source.actions[end].activity != source.activity;
      }))
    return executor_.apply(op) && !blocks_what_is_due();

  const std::uint64_t firings = executor_.firings;
  const bool ends_instant = is_watched && is_end && follows_action;
  if (!(ends_instant ? executor_.apply(op) && executor_.settle(task_.event_index) : executor_.perform(op)))
    return false;
  if (executor_.firings != firings) latest_.close(now());
  const bool is_allowed = machine_.holds(task_.constraint);
  if (executor_.firings != firings || !is_allowed) executor_.losses.report(ground::Loss::coinciding_actions);
  return is_allowed && !blocks_what_is_due();
}

bool ContinuousTime::wait_out_epsilon(double since, const Guard& guard) {
  const double soonest = pddl::round_time(since + epsilon_);
  machine_.store(saved_.data());
  // A shorter decimal is nicer to read, where it leaves the action possible.
  for (const double until : {std::max(soonest, grid_ceiling(soonest, kDecimalGrids[0])), soonest}) {
    if (until - soonest <= epsilon_ && wait(until, Watch::nothing) && machine_.holds(guard)) return true;
    machine_.load(saved_.data());
    if (until == soonest) break;
  }
  return false;
}

bool ContinuousTime::act(ActionId id) {
  const CompiledOperator& op = task_.actions[id];
  const ground::Footprint& footprint = task_.source.actions[id].footprint;
  const auto conflicts = [&] {
    if (!is_recent(latest_.action_time())) return false;
    const std::optional<ActionId> end = task_.instant_end(id, machine_);
    return latest_.interferes_with(footprint) ||
           (end && latest_.interferes_with(task_.source.actions[*end].footprint));
  };

  // Other validators take nearby happenings for one, so keep clear of those too if the action can wait.
  const bool trails_action =
      is_recent(latest_.action_time()) && (now() > latest_.action_time() || conflicts());
  const bool trails_event = op.reads_event_output && is_recent(latest_.event_time());
  if (trails_action || trails_event) {
    wait_out_epsilon(
        trails_event ? std::max(latest_.event_time(), latest_.action_time()) : latest_.action_time(),
        op.guard);
  }
  const std::optional<ActionId> end = task_.instant_end(id, machine_);
  if (conflicts() || !perform(op, task_.source.actions[id])) return false;
  if (end && !(machine_.holds(task_.actions[*end].guard) &&
               perform(task_.actions[*end], task_.source.actions[*end])))
    return false;
  sign_instant();
  return true;
}

bool ContinuousTime::wait(double until, Watch watch) {
  watch_ = watch;
  is_idle_ = true;
  until_ = until;
  last_stop_ = now();
  since_last_stop_ = 0;
  earliest_decision_ = pddl::just_after(now());
  flow_.begin_wait();
  stalls_ = 0;
  crawls_ = 0;
  segments_ = 0;
  was_goal_ = watch != Watch::nothing && machine_.holds(task_.goal);
  if (watch != Watch::nothing) task_.action_index.find_holding(machine_, open_at_start_);
  unmet_thresholds_.clear();
  for (const Guard& threshold : watch == Watch::thresholds ? task_.thresholds : std::span<const Guard>()) {
    if (!machine_.holds(threshold)) unmet_thresholds_.push_back(&threshold);
  }
  Progress progress = until > now() ? Progress::moving : Progress::blocked;
  while (progress == Progress::moving) progress = run_segment();
  sign_instant();
  return progress == Progress::stopped;
}

const ground::TimedOperator* ContinuousTime::next_timed() const {
  const auto next =
      std::ranges::upper_bound(task_.source.timed, last_stop_, {}, &ground::TimedOperator::time);
  return next == task_.source.timed.end() ? nullptr : &*next;
}

bool ContinuousTime::apply_timed(const ground::TimedOperator& timed) {
  const bool follows_action = is_recent(latest_.action_time()) && latest_.interferes_with(timed.footprint);
  const bool follows_timed =
      &timed != task_.source.timed.data() && (&timed - 1)->time == latest_.action_time();
  if (follows_action && !follows_timed) return false;
  return perform(task_.timed[static_cast<std::size_t>(&timed - task_.source.timed.data())], timed);
}

ContinuousTime::Progress ContinuousTime::run_segment() {
  poller_.tick();
  if (watch_ != Watch::nothing &&
      ++segments_ == (watch_ == Watch::changes ? kSegmentsPerSkip : kSegmentsPerLookAhead))
    until_ = std::min(until_, pddl::round_time((std::floor(now() / delta_) + 1) * delta_));
  const ground::TimedOperator* timed = next_timed();
  const auto limit = [&] { return timed != nullptr ? std::min(until_, timed->time) : until_; };
  if (!start_flow(std::max(0.0, time_to(limit())))) return Progress::blocked;
  if (flow_.is_at_rest() && watch_ != Watch::nothing && is_idle_) return Progress::blocked;
  is_idle_ = false;

  const std::optional<double> violation = find_violation();
  const std::optional<double> events = find_events();
  const std::optional<double> process_switch =
      sliding_.is_on() ? sliding_.find_switch() : find_process_switch();
  if (watch_ != Watch::nothing) find_openings();
  if (watch_ == Watch::changes) stop_a_step_before(events ? events : violation);

  if (flow_.has_overflowed()) return Progress::blocked;
  // Whatever would cross at the instant of a decision waits until after it.
  const double span = flow_.span();
  if (const double left = time_to(limit()); left <= span + kTimeTolerance && flow_.reaches(left))
    return arrive(with_margin(limit()));
  if (events && *events <= kSameInstant) return fire_now();
  // What holds just after an event or a switch depends on the flow that follows it, so that is judged there.
  const auto is_due = [&](std::optional<double> time) { return time && *time <= span + kSameInstant; };
  if (is_due(violation) && (*violation <= kSameInstant || !(is_due(events) || is_due(process_switch)))) {
    return stop_before(*violation);
  }
  return cross(span, is_due(events) || is_due(process_switch));
}

// A process whose condition is on its boundary runs if the condition holds just afterwards, which in turn
// depends on what runs.
bool ContinuousTime::start_flow(double span) {
  task_.process_index.find_holding(machine_, active_);
  suppressed_.clear();
  sliding_.end();
  do {
    flow_.start(active_, span);
  } while (correct_active_processes());

  if (suppressed_.empty()) return true;
  const bool are_opposed = suppressed_.size() > 1 && sliding_.are_opposed(suppressed_);
  corrected_ = suppressed_;
  std::erase_if(corrected_, [&](ProcessId id) {
    const ConditionId condition = task_.processes[id].guard.source;
    return !crossings_.holds_after(condition, 0) || !crossings_.is_leaving_boundary(condition);
  });
  if (corrected_.empty() && !are_opposed) return true;
  if (sliding_.start(are_opposed ? suppressed_ : corrected_, span)) return true;
  if (corrected_.empty()) {
    flow_.start(active_, span);
    return true;
  }
  executor_.report({ModelFault::Kind::process_chatters, static_cast<std::uint32_t>(corrected_.front())});
  return false;
}

bool ContinuousTime::correct_active_processes() {
  corrected_.clear();
  for (const ProcessId id : active_) {
    const CompiledProcess& process = task_.processes[id];
    (!process.guard_flows || crossings_.holds_after(process.guard.source, 0) ? corrected_ : suppressed_)
        .push_back(id);
  }
  const std::size_t kept = corrected_.size();
  task_.process_index.any_candidate(
      machine_, [&](const Term& term) { return flow_.extent(term); },
      [&](const GuardIndex::Entry& entry) {
        const ProcessId id{entry.id};
        if (task_.processes[id].guard_flows && !std::ranges::binary_search(active_, id) &&
            std::ranges::count(suppressed_, id) == 0 && crossings_.may_hold(entry.guard) &&
            crossings_.holds_after(entry.guard.source, 0)) {
          corrected_.push_back(id);
        }
        return false;
      });
  if (kept == active_.size() && corrected_.size() == kept) return false;
  std::ranges::sort(corrected_);
  active_.swap(corrected_);
  return true;
}

std::optional<double> ContinuousTime::find_violation() {
  std::optional<double> earliest;
  const auto watch = [&](ConditionId condition, bool just_started) {
    const std::optional<double> time = crossings_.first(condition, [&](double at) {
      return !crossings_.holds_after(condition, at) ||
             ((at > kSameInstant || !just_started) && !crossings_.holds_at(condition, at));
    });
    if (!time || *time > flow_.span()) return;
    earliest = std::min(*time, earliest.value_or(*time));
    flow_.shorten(*time + kSameInstant);
  };
  if (task_.constraint.source != ground::kTrue) watch(task_.constraint.source, false);
  for (const CompiledActivity& activity : task_.activities) {
    if (machine_.holds(activity.running))
      watch(activity.invariant.source, machine_[activity.elapsed] <= kSameInstant);
  }
  return earliest;
}

std::optional<double> ContinuousTime::find_events() {
  crossing_events_.clear();
  std::optional<double> earliest;
  task_.flowing_event_index.any_candidate(
      machine_, [&](const Term& term) { return flow_.extent(term); },
      [&](const GuardIndex::Entry& entry) {
        if (const std::optional<double> time = crossings_.first_holding(entry.guard)) {
          crossing_events_.emplace_back(*time, EventId{entry.id});
          earliest = std::min(*time, earliest.value_or(*time));
          flow_.shorten(*time + kSameInstant);
        }
        return false;
      });
  if (earliest) flow_.shorten(*earliest);
  return earliest;
}

std::optional<double> ContinuousTime::find_process_switch() {
  std::optional<double> earliest;
  const auto watch = [&](ProcessId id, bool is_active) {
    const ConditionId condition = task_.processes[id].guard.source;
    const std::optional<double> time = crossings_.first(condition, [&](double at) {
      return at > kSameInstant && crossings_.holds_after(condition, at) != is_active;
    });
    if (!time) return;
    earliest = std::min(*time, earliest.value_or(*time));
    flow_.shorten(*time);
  };
  for (const ProcessId id : active_) {
    if (task_.processes[id].guard_flows) watch(id, true);
  }
  task_.process_index.any_candidate(
      machine_, [&](const Term& term) { return flow_.extent(term); },
      [&](const GuardIndex::Entry& entry) {
        const ProcessId id{entry.id};
        if (task_.processes[id].guard_flows && !std::ranges::binary_search(active_, id) &&
            crossings_.may_hold(entry.guard))
          watch(id, false);
        return false;
      });
  return earliest;
}

void ContinuousTime::find_opening(const Guard& guard) {
  if (!crossings_.may_hold(guard)) return;
  const auto try_from = [&](double opening) {
    if (!crossings_.holds_at(guard.source, opening) && !crossings_.holds_after(guard.source, opening))
      return false;
    for (const double grid : kDecimalGrids) {
      const double first = grid_ceiling(std::max(now() + opening, earliest_decision_), grid);
      for (const double time :
           {first, pddl::round_time(first + 1 / std::min(grid, pddl::ticks_per_unit(first)))}) {
        if (time_to(time) > flow_.span() + kSameInstant || !crossings_.holds_at(guard.source, time_to(time)))
          continue;
        until_ = std::min(until_, time);
        return true;
      }
    }
    return false;
  };
  crossings_.first(guard.source,
                   [&](double opening) { return now() + opening > until_ || try_from(opening); });
}

void ContinuousTime::find_openings() {
  if (!was_goal_) find_opening(task_.goal);
  for (const Guard* threshold : unmet_thresholds_) find_opening(*threshold);
  // The goal cannot hold while an action runs, but reaching a part of it may be the moment to end one.
  if (std::ranges::any_of(task_.activities, [&](const CompiledActivity& activity) {
        return machine_.holds(activity.running);
      })) {
    for (const Guard& part : task_.goal_parts) {
      if (!machine_.holds(part)) find_opening(part);
    }
  }
  // That an action with no least duration could end the moment it has started is no news.
  const auto ends_at_once = [&](const GuardIndex::Entry& entry) {
    const ground::Operator& action = task_.source.actions[ActionId{entry.id}];
    return action.role == ground::Operator::Role::end &&
           machine_[task_.activities[index(action.activity)].elapsed] <= pddl::kTolerance &&
           crossings_.holds_after(entry.guard.source, 0);
  };
  task_.action_index.any_candidate(
      machine_, [&](const Term& term) { return flow_.extent(term); },
      [&](const GuardIndex::Entry& entry) {
        if (!std::ranges::binary_search(open_at_start_, ActionId{entry.id}) && !ends_at_once(entry))
          find_opening(entry.guard);
        return false;
      });
}

void ContinuousTime::stop_a_step_before(std::optional<double> crossing) {
  if (!crossing || now() + *crossing >= until_ - kTimeTolerance) return;
  const double grid_point =
      pddl::round_time(std::floor((now() + *crossing - kTimeTolerance) / delta_) * delta_);
  if (grid_point > std::max(now(), earliest_decision_)) until_ = grid_point;
}

// An action may end just as its strict invariant reaches the boundary, but other validators round that either
// way. So the wait first stops a moment short.
double ContinuousTime::with_margin(double time) {
  const double earlier = grid_floor(time - 1 / kDecimalGrids[0], kDecimalGrids[0]);
  if (watch_ == Watch::nothing || earlier <= std::max(now(), earliest_decision_)) return time;
  const bool grazes = std::ranges::any_of(task_.activities, [&](const CompiledActivity& activity) {
    return machine_.holds(activity.running) && !crossings_.holds_at(activity.invariant.source, time_to(time));
  });
  if (grazes) until_ = earlier;
  return grazes ? earlier : time;
}

ContinuousTime::Progress ContinuousTime::arrive(double time) {
  const ground::TimedOperator* timed = next_timed();
  if (!flow_.advance(time_to(time))) return Progress::blocked;
  last_stop_ = time;
  since_last_stop_ = 0;
  machine_.set(clock_, time);
  const std::uint64_t firings = executor_.firings;
  if (!executor_.settle(task_.flowing_event_index) || !machine_.holds(task_.constraint))
    return Progress::blocked;
  if (executor_.firings != firings) latest_.note_event(time);
  if (timed != nullptr && timed->time == time) {
    if (!apply_timed(*timed)) return Progress::blocked;
    if (watch_ == Watch::changes) return Progress::stopped;
  }
  return time >= until_ ? Progress::stopped : Progress::moving;
}

ContinuousTime::Progress ContinuousTime::cross(double time, bool switches) {
  stalls_ = time > kSameInstant ? 0 : stalls_ + (switches ? 1 : 0);
  crawls_ = time > kSingularSpan ? 0 : crawls_ + 1;
  if (stalls_ > kMaxStalls || crawls_ > kMaxCrawls || !flow_.advance(time)) return Progress::blocked;
  since_last_stop_ += time;
  machine_.set(clock_, last_stop_ + since_last_stop_);
  const std::uint64_t firings = executor_.firings;
  if (!executor_.settle(task_.flowing_event_index)) return Progress::blocked;
  if (executor_.firings != firings) note_events();
  return Progress::moving;
}

ContinuousTime::Progress ContinuousTime::fire_now() {
  due_.clear();
  for (const auto& [time, event] : crossing_events_) {
    if (time <= kSameInstant) due_.push_back(event);
  }
  std::ranges::sort(due_);
  // An action at this very instant would come before an event that only holds just after it.
  earliest_decision_ = pddl::just_after(now());
  const std::span state(machine_.words(), task_.layout.happening_offset);
  const std::size_t before = RangeHash{}(state);
  if (!executor_.fire_at_crossing(due_)) return Progress::blocked;
  if (const bool is_unchanged = RangeHash{}(state) == before; is_unchanged || ++stalls_ > kMaxStalls) {
    executor_.report({is_unchanged ? ModelFault::Kind::event_stays_enabled : ModelFault::Kind::endless_events,
                      static_cast<std::uint32_t>(due_.front())});
    return Progress::blocked;
  }
  note_events();
  return Progress::moving;
}

void ContinuousTime::note_events() {
  latest_.note_event(now());
  if (watch_ == Watch::changes)
    until_ = std::min(until_, grid_ceiling(std::max(now(), earliest_decision_), kDecimalGrids[0]));
}

ContinuousTime::Progress ContinuousTime::stop_before(double violation) {
  if (watch_ == Watch::nothing) return Progress::blocked;
  const double last_chance = grid_floor(now() + violation, kDecimalGrids[0]);
  if (last_chance < earliest_decision_ || last_chance < now() - kSameInstant) return Progress::blocked;
  until_ = last_chance;
  return arrive(with_margin(last_chance));
}

}  // namespace skua::dynamics
