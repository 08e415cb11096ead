#pragma once

#include <memory>
#include <span>

#include "planner/timeline/step.h"
#include "support/work.h"

namespace skua::timeline {

/// The margin of a condition that no number can bring nearer to its boundary.
inline constexpr double kFar = 1e6;

/// A running action, as one subsystem sees it.
struct Span {
  const Part* part;
  const Step* step;
  StepIndex place;
};

/// Simulates one subsystem at a time. It is quick rather than exact, since the validator has the last word.
class Dynamics {
 public:
  explicit Dynamics(const Task& task);
  Dynamics(const Dynamics&) = delete;
  Dynamics& operator=(const Dynamics&) = delete;
  ~Dynamics();

  static std::size_t width_of(const Subsystem& subsystem) {
    return subsystem.variables.size() + subsystem.event_facts.size();
  }
  /// In the initial state, with its events fired.
  void begin(const Subsystem& subsystem);
  void load(const Subsystem& subsystem, const double* state, double time);
  void store(double* state) const;

  /// Gives the duration and the control parameters their values.
  void bind(const Step& step);
  double value(ExpressionId expression) const { return value_of(task_.formulas, expression, values_); }
  double value(Variable variable) const { return values_[variable]; }
  /// How far the condition is from failing, which is negative if it does. That of a fact that events change
  /// is a time.
  double margin(ConditionId id) const { return margin(id, Asker::step); }
  /// Applies them at once, and fires the events that follow.
  void apply(const std::vector<Change>& changes);
  /// Lets time pass. `lowest` has an item for each invariant of the spans and then each constraint, and gets
  /// its least margin on the way.
  void pass(double until, std::span<const Span> spans, std::vector<double>& lowest);
  void find_margins(std::span<const Span> spans, std::vector<double>& margins);
  /// For a subsystem in which nothing can flow.
  void skip_to(double time) { time_ = time; }
  double time() const { return time_; }
  /// Whether anything flowed at the end of the last passing of time.
  bool is_flowing() const { return !rates_.empty(); }

  Work work = 0;

 private:
  static constexpr double kUselessError = 1e4;

  enum class Asker : std::uint8_t { step, invariant, event };
  struct Integrator;
  struct ActiveRate {
    const Rate* rate;
    const Step* step;   ///< Null for a process.
    std::size_t place;  ///< Among those that flow.
    double first_value;
  };
  using Vector = std::vector<double>;

  double margin(ConditionId id, Asker asker) const;
  double margin_of_literal(const ground::Condition& leaf, Asker asker) const;
  bool holds(ConditionId id) const;
  bool is_barred(const Guard& guard) const {
    return std::ranges::any_of(guard.literals,
                               [&](Literal each) { return (values_[fact_of(each)] != 0) != truth_of(each); });
  }
  double distance(ConditionId boundary) const;
  void change(const std::vector<Change>& changes, bool is_event);
  bool settle();
  void choose_rates(std::span<const Span> spans);
  void find_rates(const Vector& at, Vector& rates);
  bool has_closed_form() const { return degree_ == 0 || (degree_ == 1 && subsystem_->flowing.size() == 2); }
  void find_slopes();
  /// From `from_`. Returns the error as a share of what is allowed.
  double advance(double length);
  double advance_accurately(double& length, bool is_forced);
  /// Whether a margin may be least between the ends of a step.
  bool may_turn() const { return subsystem_->flowing.size() > 2 && !subsystem_->is_linear; }
  std::optional<ConditionId> first_crossing(double& length);
  bool slide_along(ConditionId boundary);
  double find_root(ConditionId boundary, double target, double at_first, double length);

  const Task& task_;
  const Subsystem* subsystem_ = nullptr;
  double time_ = 0;
  Vector values_;
  Vector flipped_at_;  ///< When an event last changed the fact. Not a number if a step has set it since.
  std::vector<ActiveRate> rates_;
  std::vector<ActiveRate> earlier_rates_;  ///< Before the last crossing.
  std::vector<std::pair<ConditionId, double>>
      boundaries_;  ///< With their distances at the start of the step.
  int degree_ = 0;  ///< The highest of the rates.
  Vector slopes_;   ///< Of the rates, by the one fluent that flows.
  Vector from_, to_, error_, margins_;
  std::vector<std::pair<const Change*, double>> operands_;
  std::unique_ptr<Integrator> integrator_;
};

}  // namespace skua::timeline
