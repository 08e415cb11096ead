#include <algorithm>

#include "planner/pddl/faults.h"
#include "planner/validate/inquiry.h"
#include "planner/validate/integrator.h"
#include "planner/validate/passage.h"
#include "planner/validate/rate_choice.h"
#include "planner/validate/rounding.h"
#include "planner/validate/zeros.h"
#include "support/ranges.h"

namespace skua::validation {
namespace {

using pddl::kSameInstant;

constexpr int kMaxStalls = 200;

class Passage {
 public:
  Passage(Execution& execution, double until)
      : execution_(execution),
        world_(execution.world),
        until_(until),
        start_(execution.time),
        length_(pddl::time_between(start_, until)),
        choice_(execution),
        rates_(choice_.rates) {}

  void run() {
    int stalls = 0;
    while (elapsed_ < length_) {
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

  Moment moment_at(Values values) const {
    return {execution_, rates_, choice_.boundaries, std::move(values)};
  }

  /// The events that hold just after now. If there are none, the invariants must.
  std::vector<const Rule*> check_instant() {
    const Moment moment = moment_at(execution_.values());
    std::vector<const Rule*> due;
    for (const Rule& event : world_.events) {
      if (Execution::is_enabled(event, moment.after)) due.push_back(&event);
    }
    if (!due.empty()) return due;
    for (const Activity* activity : execution_.running) {
      if (pddl::time_between(activity->start, start_) + elapsed_ > kSameInstant)
        execution_.check_invariant(*activity, moment.now);
      execution_.check_invariant(*activity, moment.after, " from here on");
    }
    execution_.check_constraints(moment.after, " from here on");
    return due;
  }

  std::vector<Watched> watch_list() const {
    std::vector<Watched> list;
    for (const Rule& event : world_.events) {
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
    for (const Activity* activity : execution_.running) {
      add_invariant(activity->invariant);
      for (const Test& span : activity->spans) {
        if (!execution_.lapsed.contains(&span)) add_invariant(span);
      }
    }
    for (const Test& limit : choice_.limits) add_invariant(limit);
    execution_.monitors.for_each_watched([&](const Test& test, bool truth) {
      list.push_back({&test, !truth, [&test, truth](const Moment& at) {
                        return at.now.holds(test) != truth || at.after.holds(test) != truth;
                      }});
    });
    for (const Rule& constraint : world_.constraints) add_invariant(constraint.condition);
    const auto add_stop_at_each_crossing = [&](const Test& test) {
      list.push_back({&test, false, [](const Moment& /*at*/) { return true; }});
    };
    if (execution_.inquiry != nullptr)
      std::ranges::for_each(execution_.inquiry->tests(), add_stop_at_each_crossing);
    // Derived facts are worked out again at each stop, so each of their crossings is one.
    for (const Derivation& rule : world_.derivations) {
      if (world_.flows(rule.head)) add_stop_at_each_crossing(rule.body);
    }
    std::erase_if(list, [&](const Watched& watched) {
      return !can_change(*watched.test) || (watched.matters_only_if_true && is_stuck_false(*watched.test));
    });
    return list;
  }

  bool can_change(const Test& test) const {
    std::vector<FluentSlot> fluents;
    bool flows = false;
    test.for_each_leaf([&](const Test& leaf) {
      flows |= leaf.kind == Test::Kind::fact && world_.flows(leaf.fact);
      for (const Number& side : leaf.sides) collect_fluents(side, fluents);
    });
    return flows || std::ranges::any_of(fluents, [&](FluentSlot fluent) {
             return std::ranges::binary_search(flowing_, fluent);
           });
  }

  bool is_stuck_false(const Test& test) const {
    if (test.kind == Test::Kind::all)
      return std::ranges::any_of(test.children, [&](const Test& child) { return is_stuck_false(child); });
    return !execution_.judge().holds(test) && !can_change(test);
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
    return Judge(execution_.facts(), integrator.at(window.from)).with_boundaries().holds(test) ||
           Judge(execution_.facts(), integrator.at(window.to)).with_boundaries().holds(test);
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
      if (time <= window.to && watched->needs_attention(moment_at(integrator.at(time)))) return time;
    }
    return std::nullopt;
  }

  std::optional<double> find_stop(const std::vector<Watched>& list, Integrator& integrator, double span,
                                  double step_start) {
    for (Window window{0, span}; window.from < span; window = {window.to, span}) {
      if (const std::optional<double> stop = find_stop_in(window, list, integrator, step_start)) return stop;
      if (window.to < span && window.to - window.from < 10 * kSameInstant) {
        arrive(step_start + window.from, integrator.at(window.from));
        throw Failure("a condition changes too fast to follow");
      }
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

  /// What is left of a fluent that a crossing has emptied is as much as flows in an instant.
  Values errors_at(const Values& values) const {
    constexpr double kErrorPerChange = 1e-11;
    Values errors = execution_.errors();
    std::vector<FluentSlot> read;
    for (const NumericChange* rate : rates_) {
      const double before = std::abs(execution_.values()[rate->target]);
      const double after = std::abs(values[rate->target]);
      read.clear();
      collect_fluents(rate->value, read);
      double& error = errors[rate->target];
      // In a decay the error dies away with the value.
      const bool decays = std::ranges::count(read, rate->target) > 0 && after < before;
      error = decays ? error * after / before : error + kErrorPerChange * std::max(before, after);
    }
    for (const NumericChange* rate : rates_)
      errors[rate->target] += std::fmax(0, std::abs(rate->value.in(values)) * kSameInstant);
    return errors;
  }

  void arrive(double elapsed, const Values& values) {
    elapsed_ = elapsed;
    const Values errors = errors_at(values);
    execution_.move_to(elapsed < length_ ? start_ + elapsed : until_, values, &errors);
  }

  /// Runs to the end, or to the first moment that needs attention.
  void flow() {
    if (rates_.empty()) return arrive(length_, execution_.values());
    Integrator integrator(rates_, execution_.values());
    flowing_ = integrator.motion().flowing;
    const std::vector<Watched> list = watch_list();
    for (double start = elapsed_;;) {
      execution_.poller.tick();
      const double span = integrator.step(length_ - start);
      const bool is_last = span >= length_ - start;
      if (!is_last && start + span == start) {
        arrive(start, integrator.at(0));
        throw Failure("a rate loses its value or grows without bound");
      }
      const std::optional<double> stop = find_stop(list, integrator, span, start);
      const double length = stop.value_or(span);
      if (execution_.is_tracing()) trace(integrator, start, length);
      if (stop || is_last) return arrive(stop ? start + length : length_, integrator.at(length));
      start += span;
      if (execution_.is_tracing())
        execution_.record(Trace::Cause::time, "", start_ + start, integrator.at(span));
    }
  }

  Execution& execution_;
  const World& world_;
  double until_;
  /// A late clock is too coarse for the times of crossings, so they count from the start of the passage.
  double start_;
  double length_;
  double elapsed_ = 0;
  RateChoice choice_;
  const Rates& rates_;
  std::vector<FluentSlot> flowing_;
};

}  // namespace

void pass_continuously(Execution& execution, double until) {
  if (until > execution.time) Passage(execution, until).run();
}

}  // namespace skua::validation
