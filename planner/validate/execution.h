#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "planner/pddl/plan.h"
#include "planner/validate/coasting.h"
#include "planner/validate/monitors.h"
#include "planner/validate/trace.h"

namespace skua::validation {

class Inquiry;

/// Ends the check of a plan.
struct Failure : std::exception {
  explicit Failure(std::string why, const pddl::Schema* faulty = nullptr)
      : reason(std::move(why)), faulty_schema(faulty) {}
  std::string reason;
  const pddl::Schema* faulty_schema;  ///< Set if the model is to blame rather than the plan.
  std::shared_ptr<const Test> test;   ///< The part of a condition that is false, if that is what failed.
  std::optional<std::size_t> step;    ///< The place in the plan of the step that failed, if one did.
};

/// The state while a plan is checked, and everything that changes it in no time.
class Execution {
 public:
  Execution(const World& model, bool discrete, Trace* trace, const Budget& budget);

  Judge judge() const { return {facts_, values_}; }
  const Facts& facts() const { return facts_; }
  const Values& values() const { return values_; }
  /// A bound on what rounding and integration have added to each value.
  const Values& errors() const { return errors_; }
  /// The values, with 0 for each that may be nothing but its error.
  Values shown_values() const;
  /// For a Trial or an Integrator, which put them back.
  Values& values_to_try() { return values_; }
  /// Without `rates`, each value that changes has been rounded once more.
  void move_to(Clock clock, const Moves& moves = {}, const Rates* rates = nullptr);
  void stop_tracing() { trace_ = nullptr; }

  void start(const Activity& activity);
  void finish(const Activity* activity);
  const Watchlist& watchlist() const { return watchlist_; }
  /// Of each of them, among those of its role.
  std::vector<std::size_t> places_of(std::span<const Watcher> watchers) const;
  /// The enabled processes and the running actions with rates, in order, but for those that coast.
  const std::set<Watcher>& sources();
  /// Those, with all that they may come to affect while time passes. No other rule can change its mind then.
  Watchers affected_by_flow();

  /// From now on, up to this time, parts of the flow may coast. Then a value is right only after `catch_up`.
  void allow_coasting(double horizon) { horizon_ = horizon; }
  /// Now and then, if much flows, lets those parts coast that can.
  void try_coasting();
  /// Whether some part cannot coast safely up to this time.
  bool has_coast_ending_by(double when) const;
  /// Ends the coasting of the first `most` such parts.
  void end_coasts_by(double when, std::size_t most);
  /// Brings up to date the values in a test or a change.
  template <class Formula>
  void catch_up(const Formula& formula) {
    if (!coasts_.empty()) for_each_variable(formula, [&](Variable variable) { end_coasts_moving(variable); });
  }
  void catch_up();

  /// All read the old state, and an add beats a delete.
  void apply(std::span<const Change* const> changes);
  /// Fires events until none is enabled. Returns whether any fired.
  bool settle();
  /// Fires events that hold just after this instant, then settles.
  void fire_at_crossing(const std::vector<const Rule*>& events);
  static bool is_enabled(const Rule& rule, const Judge& judge) {
    return judge.holds(rule.condition) && find_undefined(rule.change, judge) == nullptr;
  }
  /// These also note what the state means for the preferences. `when` ends the message.
  void check_constraints(const Judge& judge, std::string_view when = "");
  /// The running actions, in order, for which something has changed since this was last asked.
  std::vector<const Activity*> take_disturbed_activities();
  /// Has those that are constraints or running actions checked again, though nothing has changed.
  void recheck(const Watchers& watchers);
  void check_invariant(const Activity& activity, const Judge& judge, std::string_view when = "");
  /// `what`, followed by the part of the test that is to blame and its values.
  Failure failure_of(const std::string& what, const Test& test, const Judge& judge,
                     std::optional<std::size_t> step = std::nullopt) const;
  /// How often each preference is violated, if the plan ends here.
  Violations violations() const;

  bool is_tracing() const { return trace_ != nullptr; }
  void record(Trace::Cause cause, const std::string& name = "") { record(cause, name, time, values_); }
  void record(Trace::Cause cause, const std::string& name, double at, const Values& values);

  const World& world;
  double time = 0;
  std::size_t jumps = 0;  ///< How often effects have been applied, which orders what happens at one time.
  Inquiry* inquiry = nullptr;
  std::function<void(const Rule&)> on_event;  ///< If set, it is told of each event that fires.
  std::vector<const Activity*> running;       ///< Changed by `start` and `finish`.
  BudgetPoller poller;
  Monitors monitors;
  Violations violated_by_steps;
  std::set<const Test*> lapsed;  ///< The spans of running actions that have failed.

 private:
  void fire(const Rule& event);
  void derive();
  void observe(const Judge& judge);
  /// Call it before a fluent changes, as what coasts may read the old value.
  void disturb(Variable variable);
  void set(FactSlot fact, bool truth);
  void set(const Moves& moves, const Rates* rates);
  /// Brings the set of the enabled events or processes up to date.
  void review(Role role);
  std::optional<Coast> coast_of(Watchers part);
  void end_coasts_moving(Variable variable);
  void end_coasts_read_by(Watcher watcher);
  void end_coast(std::optional<Watcher> name);

  bool is_discrete_;
  Trace* trace_;
  std::vector<FluentSlot> traced_fluents_;
  std::vector<FactSlot> traced_facts_;
  Facts facts_;
  Values values_;
  Values errors_;
  Clock clock_;
  Watchlist watchlist_;
  std::set<Watcher> enabled_events_;
  std::set<Watcher> sources_;
  Watchers running_watchers_;  ///< In step with `running`.
  Coasts coasts_;
  std::optional<double> horizon_;
  std::size_t chances_to_coast_ = 0;
};

}  // namespace skua::validation
