#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "planner/pddl/plan.h"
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

/// A step of the plan that has a duration.
struct Activity {
  std::string name;
  double start = 0;
  Test invariant;
  Change flow;
  /// The conditions of which its end asks whether they held all the while.
  std::vector<Test> spans{};
  std::optional<std::size_t> step = std::nullopt;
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
  /// Without `errors`, each value that changes has been rounded once more.
  void move_to(double new_time, const Values& values, const Values* errors = nullptr);
  void stop_tracing() { trace_ = nullptr; }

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
  std::vector<const Activity*> running;
  BudgetPoller poller;
  Monitors monitors;
  Violations violated_by_steps;
  std::set<const Test*> lapsed;  ///< The spans of running actions that have failed.

 private:
  void fire(const Rule& event);
  void derive();
  void observe(const Judge& judge);

  bool is_discrete_;
  Trace* trace_;
  std::vector<FluentSlot> traced_fluents_;
  std::vector<FactSlot> traced_facts_;
  Facts facts_;
  Values values_;
  Values errors_;
};

}  // namespace skua::validation
