#include <algorithm>

#include "planner/pddl/faults.h"
#include "planner/validate/inquiry.h"
#include "planner/validate/integrator.h"
#include "planner/validate/passage.h"
#include "planner/validate/rate_choice.h"
#include "planner/validate/zeros.h"

namespace skua::validation {
namespace {

using pddl::kSameInstant;

constexpr int kMaxStalls = 200;

class Passage {
 public:
  Passage(Execution& execution, double until)
      : execution_(execution),
        world_(execution.world),
        watchlist_(execution.watchlist()),
        until_(until),
        start_(execution.time),
        length_(pddl::time_between(start_, until)),
        choice_(execution),
        rates_(choice_.rates) {}

  void run() {
    int stalls = 0;
    while (elapsed_ < length_) {
      execution_.try_coasting();
      choice_.choose();
      const double before = elapsed_;
      const std::vector<const Rule*> due = check_instant();
      if (due.empty()) {
        flow();
        execution_.settle();
      } else {
        execution_.fire_at_crossing(due);
      }
      execution_.check_constraints(execution_.judge());
      stalls = elapsed_ > before ? 0 : stalls + 1;
      if (stalls > kMaxStalls && !due.empty())
        throw Failure(pddl::endless_events_message(world_.name(*due.front())), due.front()->schema);
      if (stalls > kMaxStalls) throw Failure("the flow changes too fast to follow");
    }
  }

 private:
  /// A test to follow along a step, and how to tell that a moment needs attention because of it.
  struct Watched {
    const Test* test;
    bool matters_only_if_true;
    std::function<bool(const Moment&)> needs_attention;
  };

  /// Where a flow has got to. If it could not go on, `failure` says why.
  struct Leg {
    double elapsed;
    Moves moves{};
    const char* failure = nullptr;
  };

  std::span<const Watcher> affected(Role role) const { return watchlist_.with_role(role, choice_.affected); }

  /// The events that hold just after now. If there are none, the invariants must.
  std::vector<const Rule*> check_instant() {
    const Moment moment(execution_, choice_, choice_.boundaries);
    std::vector<const Rule*> due;
    for (const Watcher event : affected(Role::event)) {
      if (Execution::is_enabled(watchlist_.rule(event), moment.after)) due.push_back(&watchlist_.rule(event));
    }
    if (!due.empty()) return due;
    execution_.recheck(choice_.affected);
    for (const Activity* activity : execution_.take_disturbed_activities()) {
      if (pddl::time_between(activity->start, start_) + elapsed_ > kSameInstant)
        execution_.check_invariant(*activity, moment.now);
      execution_.check_invariant(*activity, moment.after, " from here on");
    }
    execution_.check_constraints(moment.after, " from here on");
    // What they have just seen is not the state itself.
    execution_.recheck(choice_.affected);
    return due;
  }

  std::vector<Watched> watch_list(const Motion& motion) const {
    std::vector<Watched> list;
    for (const Watcher watcher : affected(Role::event)) {
      const Rule& event = watchlist_.rule(watcher);
      list.push_back({&event.condition, true, [&](const Moment& at) {
                        return Execution::is_enabled(event, at.now) || Execution::is_enabled(event, at.after);
                      }});
    }
    for (const Source& source : choice_.sources) {
      for (const Test* test : source.conditions) {
        list.push_back({test, !source.is_on,
                        [&](const Moment& at) { return source.is_on != source.is_wanted_after(at); }});
      }
    }
    const auto add_invariant = [&](const Test& test) {
      list.push_back(
          {&test, false, [&](const Moment& at) { return !at.now.holds(test) || !at.after.holds(test); }});
    };
    for (const Watcher watcher : affected(Role::activity)) {
      const Activity* const activity = watchlist_.activity(watcher);
      add_invariant(activity->invariant);
      for (const Test& span : activity->spans) {
        if (!execution_.lapsed.contains(&span)) add_invariant(span);
      }
    }
    for (const Test& limit : choice_.limits) add_invariant(limit);
    const auto add_monitored = [&](const Test& test, bool truth) {
      list.push_back({&test, !truth, [&test, truth](const Moment& at) {
                        return at.now.holds(test) != truth || at.after.holds(test) != truth;
                      }});
    };
    for (const Watcher part : affected(Role::promise))
      execution_.monitors.for_each_watched(watchlist_, part, add_monitored);
    for (const Watcher constraint : affected(Role::constraint))
      add_invariant(watchlist_.tests(constraint).front());
    const auto add_stop_at_each_crossing = [&](const Test& test) {
      list.push_back({&test, false, [](const Moment& /*at*/) { return true; }});
    };
    if (execution_.inquiry != nullptr)
      std::ranges::for_each(execution_.inquiry->tests(), add_stop_at_each_crossing);
    // Derived facts are worked out again at each stop, so each of their crossings is one.
    for (const std::size_t place : choice_.derivations)
      add_stop_at_each_crossing(world_.derivations[place].body);
    std::erase_if(list, [&](const Watched& watched) {
      return !can_change(*watched.test, motion) ||
             (watched.matters_only_if_true && is_stuck_false(*watched.test, motion));
    });
    return list;
  }

  /// What is not the same all along a motion.
  struct Moving {
    bool operator()(FactSlot fact) const { return world.flows(fact); }
    bool operator()(FluentSlot fluent) const { return motion.path_of(fluent) != nullptr; }
    const World& world;
    const Motion& motion;
  };

  bool can_change(const Test& test, const Motion& motion) const {
    return reads_any(test, Moving{world_, motion});
  }

  bool is_stuck_false(const Test& test, const Motion& motion) const {
    if (test.kind == Test::Kind::all)
      return std::ranges::any_of(test.children,
                                 [&](const Test& child) { return is_stuck_false(child, motion); });
    return !can_change(test, motion) && !execution_.judge().holds(test);
  }

  /// A part of the latest step, in times since that began. It shrinks where there is too much to look at.
  struct Window {
    double from;
    double to;
  };

  /// False if a comparison that the test needs fails all along the window.
  bool append_times(const Test& test, bool is_needed, Integrator& integrator, Window& window,
                    std::vector<double>& times) const {
    if (test.kind != Test::Kind::comparison) {
      return std::ranges::all_of(test.children, [&](const Test& child) {
        return append_times(child, is_needed && test.kind == Test::Kind::all, integrator, window, times);
      });
    }
    if (choice_.is_followed(test)) return true;
    const std::size_t known = times.size();
    window.to = append_zeros(test, integrator.motion(), window.from, window.to, times);
    if (!is_needed || times.size() > known) return true;
    return Judge(execution_.facts(), integrator.at(window.from, test)).with_boundaries().holds(test) ||
           Judge(execution_.facts(), integrator.at(window.to, test)).with_boundaries().holds(test);
  }

  std::optional<double> find_stop_in(Window& window, const std::vector<Watched>& list, Integrator& integrator,
                                     double step_start) {
    std::vector<std::pair<double, const Watched*>> candidates;
    std::vector<double> times;
    for (const Watched& watched : list) {
      execution_.poller.tick();
      times.clear();
      if (!append_times(*watched.test, watched.matters_only_if_true, integrator, window, times)) continue;
      for (const double time : times) {
        // Whatever would cross at the instant of the next happening waits until after it.
        const bool is_inside =
            step_start + time > elapsed_ + kSameInstant && step_start + time < length_ - pddl::kTimeTolerance;
        if (is_inside) candidates.emplace_back(time, &watched);
      }
    }
    std::ranges::sort(candidates);
    for (const auto& [time, watched] : candidates) {
      execution_.poller.tick();
      if (time > window.to) break;
      integrator.at(time);
      if (watched->needs_attention(Moment(execution_, choice_, choice_.boundaries))) return time;
    }
    return std::nullopt;
  }

  /// A time in the latest step at which the flow ends.
  struct Stop {
    double time;
    const char* failure = nullptr;
  };

  std::optional<Stop> find_stop(const std::vector<Watched>& list, Integrator& integrator, double span,
                                double step_start) {
    for (Window window{0, span}; window.from < span; window = {window.to, span}) {
      if (const std::optional<double> stop = find_stop_in(window, list, integrator, step_start))
        return Stop{*stop};
      if (window.to < span && window.to - window.from < 10 * kSameInstant)
        return Stop{window.from, "a condition changes too fast to follow"};
    }
    return std::nullopt;
  }

  void trace(Integrator& integrator, double step_start, double length) {
    constexpr double kMostEvenSamples = 16'384;
    constexpr double kUsualGap = 1.0 / 16;
    const double gap = std::max(kUsualGap, length_ / kMostEvenSamples);
    const int samples = static_cast<int>(std::ceil(length / gap));
    for (int i = 1; i < samples; ++i) {
      const double time = length * i / samples;
      execution_.record(Trace::Cause::time, "", start_ + step_start + time, integrator.at(time));
    }
  }

  /// Goes to the end, or to the first moment that needs attention, or past the end of a coast.
  Leg follow() {
    if (rates_.empty()) return {length_};
    Integrator integrator(rates_, execution_.values_to_try());
    const std::vector<Watched> list = watch_list(integrator.motion());
    for (double start = elapsed_;;) {
      execution_.poller.tick();
      const double span = integrator.step(length_ - start);
      const bool is_last = span >= length_ - start;
      if (!is_last && start + span == start)
        return {start, integrator.moves_at(0), "a rate loses its value or grows without bound"};
      const std::optional<Stop> stop = find_stop(list, integrator, span, start);
      if (execution_.is_tracing() && (!stop || stop->failure == nullptr))
        trace(integrator, start, stop ? stop->time : span);
      if (stop) return {start + stop->time, integrator.moves_at(stop->time), stop->failure};
      if (is_last) return {length_, integrator.moves_at(span)};
      start += span;
      if (execution_.has_coast_ending_by(start_ + start)) return {start};
      if (execution_.is_tracing())
        execution_.record(Trace::Cause::time, "", start_ + start, integrator.at(span));
    }
  }

  void flow() {
    Leg leg = follow();
    // What cannot coast that far joins in from here. The first of it may well bring a stop before the rest.
    for (std::size_t most = 1; execution_.has_coast_ending_by(start_ + leg.elapsed); most *= 2) {
      execution_.end_coasts_by(start_ + leg.elapsed, most);
      choice_.choose();
      leg = follow();
    }
    elapsed_ = leg.elapsed;
    execution_.move_to(elapsed_ < length_ ? Clock{start_, elapsed_} : Clock{until_}, leg.moves, &rates_);
    if (leg.failure != nullptr) throw Failure(leg.failure);
  }

  Execution& execution_;
  const World& world_;
  const Watchlist& watchlist_;
  double until_;
  double start_;
  double length_;
  double elapsed_ = 0;
  RateChoice choice_;
  const Rates& rates_;
};

}  // namespace

void pass_continuously(Execution& execution, double until) {
  if (until > execution.time) Passage(execution, until).run();
}

}  // namespace skua::validation
