// One run of the plan. Each happening is ordered after the latest ones that use a variable in a way that
// clashes with its own, so the arcs grow with the plan and not with its square.

#include "planner/slack/orderings.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include <boost/pending/disjoint_sets.hpp>

#include "planner/slack/clock_windows.h"
#include "planner/slack/systems.h"
#include "support/ranges.h"

namespace skua::slack {
namespace {

using validation::Snap;

/// Happenings commute if they use a variable in the same way, unless that is `any`.
enum class Access : std::uint8_t { read, add, remove, increase, any };
using Accesses = std::map<validation::Variable, Access>;

/// The latest points that commute on one variable, and the group before those.
class Turns {
 public:
  /// Returns the points that this one has to follow.
  const std::vector<std::size_t>& join(std::size_t point, Access access) {
    if (std::exchange(access_, access) != access || access == Access::any)
      before_ = std::exchange(latest_, {});
    latest_.push_back(point);
    return before_;
  }

 private:
  Access access_ = Access::any;
  std::vector<std::size_t> latest_;
  std::vector<std::size_t> before_;
};

class AccessReader {
 public:
  /// Without a judge, every conditional effect counts.
  AccessReader(const validation::World& world, const Snap& snap, const validation::Judge* judge)
      : world_(world) {
    add_reads(world, snap.condition, reads_);
    add_reads(world, snap.duration, reads_);
    const bool asks_about_past = snap.activity && !snap.activity->spans.empty();
    note(snap.change, asks_about_past ? nullptr : judge);
    for (const Snap& completion : snap.completions) note(completion.change, nullptr);
    if (snap.end) {
      for (const validation::Change* later : {&snap.end->change, &snap.activity->flow})
        later->for_each_part([&](const validation::Change& part) { note_reads_at_start(part.condition); });
    }
    for (const validation::Variable variable : reads_) note(variable, Access::read);
  }

  Accesses accesses;

 private:
  void note(validation::Variable variable, Access access) {
    Access& known = accesses.try_emplace(variable, access).first->second;
    if (known != access) known = Access::any;
  }

  void note(const validation::Change& change, const validation::Judge* judge) {
    add_reads(world_, change.condition, reads_);
    if (judge != nullptr && !judge->holds(change.condition)) return;
    for (const validation::FactSlot fact : change.adds) note(variable_of(fact), Access::add);
    for (const validation::FactSlot fact : change.removes) note(variable_of(fact), Access::remove);
    for (const auto& [target, update, value] : change.numeric) {
      note(variable_of(target), pddl::is_additive(update) ? Access::increase : Access::any);
      add_reads(world_, value, reads_);
    }
    for (const validation::Change& part : change.conditional) note(part, judge);
  }

  void note_reads_at_start(const validation::Test& test) {
    if (test.kind == validation::Test::Kind::at_start) return add_reads(world_, test, reads_);
    for (const validation::Test& child : test.children) note_reads_at_start(child);
  }

  const validation::World& world_;
  Variables reads_;
};

/// By the snap action, or null for the goal.
using TimeWindows = std::map<const Snap*, TimeWindow>;

TimeWindows extract_windows(Course& course, double epsilon) {
  TimeWindows windows;
  if (course.world.processes.empty()) return windows;
  const ClockWindows clocks(course.world, epsilon);
  for (Snap& start : course.snaps) {
    if (!start.step) continue;
    TimeWindow throughout;
    if (start.end) clocks.extract(start.activity->invariant, start.time, start.end->time, throughout);
    for (Snap* snap : {&start, start.end.get()}) {
      if (snap != nullptr)
        clocks.extract(snap->condition, snap->time, snap->time, windows[snap] = throughout);
    }
  }
  clocks.extract(course.goal, course.end, course.end, windows[nullptr]);
  return windows;
}

class Orderer {
 public:
  Orderer(Course& course, std::size_t steps, const std::set<const validation::Rule*>& fired,
          const pddl::TimeModel& time)
      : course_(course),
        windows_(time.is_discrete() ? TimeWindows() : extract_windows(course, time.epsilon)),
        systems_(course, fired),
        epsilon_(time.epsilon),
        keeps_times_(time.is_discrete() && course.world.task().has_time()),
        network_{steps},
        rigid_(steps + 2),
        histories_(systems_.size()) {
    network_.points.push_back({network_.clock()});
    if (keeps_times_) return;  // A stop for a deadline would cut a step of the discrete model short.
    for (const Systems::Deadline& deadline : systems_.deadlines)
      deadlines_[&course.snaps.emplace_back(Snap{deadline.time, Snap::Cause::timed, ""})] = deadline;
  }

  std::optional<Network> run() && {
    bool reaches_goal = false;
    const auto before = [&](validation::Execution& execution, Course::Instant instant) {
      if (!instant.empty()) return add_instant(instant, &execution);
      reaches_goal = execution.judge().holds(course_.goal) &&
                     !execution.monitors.failure_at_end(execution.judge(), execution.time);
      add_finish(execution);
    };
    const auto after = [&](validation::Execution& execution, Course::Instant instant) {
      for (std::size_t i = 0; instant.empty() && i < systems_.size(); ++i) touches_[i];
      for (const auto& [system, touch] : std::exchange(touches_, {}))
        histories_[system].was_moving = systems_.is_moving(system, execution);
    };
    if (!course_.run({.before = before, .after = after}) || !reaches_goal) return std::nullopt;
    add_what_follows_finish();
    for (std::size_t point = 1; keeps_times_ && point < network_.points.size(); ++point) tie(0, point);
    return std::move(network_);
  }

 private:
  /// The points of one instant that bear on a system.
  struct Touch {
    std::vector<std::size_t> points;
    bool writes = false;
  };
  struct History {
    std::size_t last = 0;              ///< The latest point that changed the system, or found it changed.
    std::vector<std::size_t> readers;  ///< Since then, while it has been at rest.
    bool was_moving = false;           ///< Just after `last`.
  };

  std::size_t mover_of(std::size_t point) const { return network_.points[point].mover; }

  void follow(std::size_t from, std::size_t to, double least) {
    if (mover_of(from) != mover_of(to))
      network_.arcs.push_back({from, to, std::min(least, network_.planned_gap(from, to))});
  }

  /// Holds the planned gap. Other ties may do that already, and then the order is all that is left to say.
  void tie(std::size_t from, std::size_t to) {
    if (rigid_.find_set(mover_of(from)) == rigid_.find_set(mover_of(to))) return follow(from, to, epsilon_);
    rigid_.union_set(mover_of(from), mover_of(to));
    const double gap = network_.planned_gap(from, to);
    network_.arcs.push_back({from, to, gap, gap, true});
  }

  void add_window(const Snap* snap, std::size_t point) {
    const auto window = windows_.find(snap);
    if (window != windows_.end())
      network_.arcs.push_back({0, point, window->second.earliest, window->second.latest});
  }

  /// An `over all` condition or the goal needs no epsilon, and cares only which changes come before it.
  void watch(std::size_t point, const validation::Test& test) {
    Variables reads;
    add_reads(course_.world, test, reads);
    sort_unique(reads);
    for (const validation::Variable variable : reads) {
      for (const std::size_t writer : watches_[variable].join(point, Access::read)) follow(writer, point, 0);
    }
  }

  void watch_over(const Snap& snap, std::size_t point) {
    watch(point, snap.activity->invariant);
    for (const validation::Test& span : snap.activity->spans) watch(point, span);
  }

  void touch(std::size_t system, std::size_t point, bool writes) {
    Touch& known = touches_[system];
    if (known.points.empty() || known.points.back() != point) known.points.push_back(point);
    known.writes |= writes;
  }

  void add_access(std::size_t point, validation::Variable variable, Access access) {
    for (const std::size_t rival : turns_[variable].join(point, access))
      rival < first_of_instant_ ? follow(rival, point, epsilon_) : tie(rival, point);
    if (const std::optional<std::size_t> system = systems_.changing(variable)) touch(*system, point, false);
    if (access == Access::read) return;
    for (const std::size_t system : systems_.fed_by(variable)) touch(system, point, true);
    // What happens as the plan ends comes before the goal is tested.
    for (const std::size_t watcher : watches_[variable].join(point, Access::add))
      follow(watcher, point, mover_of(watcher) == network_.finish() ? epsilon_ : 0);
  }

  void add_happening(const Snap& snap, std::size_t point, validation::Execution* execution) {
    std::optional<validation::Judge> judge;
    if (execution != nullptr && !snap.is_instant) judge = execution->judge();
    const AccessReader reader(course_.world, snap, judge ? &*judge : nullptr);
    for (const auto& [variable, access] : reader.accesses) add_access(point, variable, access);
    if (const auto deadline = deadlines_.find(&snap); deadline != deadlines_.end())
      touch(deadline->second.system, point, deadline->second.binds_finish);
    if (!snap.step) return;
    add_window(&snap, point);
    for (const std::size_t system : systems_.driven_by(*snap.step)) touch(system, point, true);
    for (const std::size_t system : systems_.watched_by(*snap.step)) touch(system, point, false);
  }

  /// There is no execution for what comes after the plan's end.
  void add_instant(Course::Instant instant, validation::Execution* execution) {
    first_of_instant_ = network_.points.size();
    std::vector<std::pair<const Snap*, std::size_t>> members;
    const auto add_point = [&](const Snap& snap) {
      members.emplace_back(&snap, network_.points.size());
      network_.points.push_back({snap.step.value_or(network_.clock()), snap.cause == Snap::Cause::end,
                                 snap.time, snap.step || is_breakpoint(snap) ? "" : snap.name});
      if (execution != nullptr && !snap.change.conditional.empty()) execution->catch_up(snap.change);
    };
    for (const Snap* snap : instant) add_point(*snap);
    for (const Snap* snap : instant) snap->end && snap->end->is_instant ? add_point(*snap->end) : void();
    // A condition over all has to hold from just after the start until just before the end.
    for (const auto& [snap, point] : members)
      snap->cause == Snap::Cause::end ? watch_over(*snap, point) : void();
    for (const auto& [snap, point] : members) add_happening(*snap, point, execution);
    for (const auto& [snap, point] : members)
      snap->cause == Snap::Cause::start ? watch_over(*snap, point) : void();
    for (const auto& [system, touched] : touches_)
      add_touch(histories_[system], touched, execution != nullptr && systems_.is_moving(system, *execution));
  }

  void add_touch(History& history, const Touch& touched, bool is_moving) {
    const std::size_t first = touched.points.front();
    if (!history.was_moving && !touched.writes) {
      for (const std::size_t point : touched.points)
        follow(history.last, point, mover_of(point) == network_.finish() || history.last == 0 ? 0 : epsilon_);
      return append(history.readers, touched.points);
    }
    const double gap = network_.planned_gap(history.last, first);
    if (history.was_moving && is_moving) {
      tie(history.last, first);
    } else if (history.was_moving) {
      network_.arcs.push_back({history.last, first, gap, HUGE_VAL, true});
    } else if (history.last != 0) {
      follow(history.last, first, epsilon_);
    }
    for (const std::size_t reader : std::exchange(history.readers, {})) follow(reader, first, epsilon_);
    for (const std::size_t point : std::span(touched.points).subspan(1)) tie(first, point);
    history.last = first;
  }

  void add_finish(const validation::Execution& execution) {
    const std::size_t finish = network_.points.size();
    std::vector<bool> is_followed(finish);
    for (const Network::Arc& arc : network_.arcs)
      is_followed[arc.from] =
          is_followed[arc.from] || (arc.from < arc.to && mover_of(arc.to) != network_.clock());
    network_.points.push_back({network_.finish(), false, course_.end});
    for (std::size_t point = 0; point < finish; ++point) {
      if (!is_followed[point] && mover_of(point) != network_.clock()) follow(point, finish, 0);
    }
    add_window(nullptr, finish);
    watch(finish, course_.goal);
    Variables reads;
    add_reads(course_.world, course_.goal, reads);
    for (const validation::Variable variable : reads) {
      if (const std::optional<std::size_t> system = systems_.changing(variable))
        touch(*system, finish, false);
    }
    for (const std::size_t system : systems_.guarded) touch(system, finish, false);
    for (const auto& [system, touched] : std::exchange(touches_, {}))
      add_touch(histories_[system], touched, systems_.is_moving(system, execution));
  }

  void add_what_follows_finish() {
    for (History& history : histories_) history.was_moving = false;
    std::map<double, std::vector<Snap*>> instants;
    for (Snap& snap : course_.snaps) {
      if (snap.time > course_.end + validation::kSameHappening) instants[snap.time].push_back(&snap);
    }
    for (const auto& [time, instant] : instants) {
      add_instant(instant, nullptr);
      touches_.clear();
    }
  }

  Course& course_;
  TimeWindows windows_;
  Systems systems_;
  double epsilon_;
  bool keeps_times_;  ///< In the discrete model each happening alters the steps of time.
  Network network_;
  boost::disjoint_sets_with_storage<> rigid_;  ///< The movers that are tied together.
  std::unordered_map<validation::Variable, Turns> turns_;
  std::unordered_map<validation::Variable, Turns> watches_;
  std::vector<History> histories_;
  std::size_t first_of_instant_ = 0;
  std::map<std::size_t, Touch> touches_;  ///< Of the present instant, by system.
  std::map<const Snap*, Systems::Deadline> deadlines_;
};

}  // namespace

std::optional<Network> orderings_of(const pddl::Task& task, const pddl::Plan& plan,
                                    const pddl::TimeModel& time, const Budget& budget) {
  if (plan.end_time && *plan.end_time < pddl::last_end_of(plan) - validation::kSameHappening)
    return std::nullopt;
  Course course(task, time, budget);
  course.load(plan);
  std::set<const validation::Rule*> fired;
  if (!course.world.events.empty()) {
    course.run({.event = [&](const validation::Rule& event) { fired.insert(&event); }});
    course.load(plan);
  }
  std::optional<Network> network = Orderer(course, plan.steps.size(), fired, time).run();
  if (network) reduce(*network, time.epsilon, budget);
  return network;
}

}  // namespace skua::slack
