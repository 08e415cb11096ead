#pragma once

// Stepping through a task by hand.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <skua/validate.h>

namespace skua {

/// A state as a problem file, whose time 0 is the state's time.
struct SavedProblem {
  std::string text;
  std::vector<std::string> losses{};  ///< Empty, since a state that a file cannot hold is refused.
};

/// One state of a task, which moves on under the validator's rules. A copy goes its own way, on any thread.
/// A call that throws leaves the state as it was.
class Simulator {
 public:
  struct DurationBounds {
    double shortest = 0;
    double longest = 0;
  };

  /// At time 0, with the events of the initial state fired. The limits hold for each call on its own.
  explicit Simulator(const Task& task, const TimeOptions& time = {}, const RunLimits& limits = {});

  const Task& task() const;
  TimeOptions time_options() const;
  double time() const;
  /// The true facts, in order of name.
  std::vector<std::string> facts() const;
  /// The fluents that have a value.
  std::map<std::string, double> values() const;
  bool holds(std::string_view fact) const;
  /// Not a number if it has no value.
  double value(std::string_view fluent) const;
  /// The durative actions that have started and not ended.
  std::vector<TimedStep> running() const;
  /// The processes whose conditions hold, in order of name.
  std::vector<std::string> processes() const;
  /// The goal holds, and no action is running.
  bool goal_reached() const;
  std::optional<double> metric() const;

  /// The facts and then the fluents that can change, each in order of name. It is the same in every state.
  const std::vector<std::string>& variables() const;
  /// For each of those, 0 or 1, or its value. That of an object fluent is the number of its object.
  std::vector<double> numbers() const;

  /// Every action that may ever be applicable, in order of name. One with control parameters is listed with
  /// some values, as in "(withdraw atm 37.5)"; the calls below take it with any.
  std::vector<std::string> actions() const;
  /// The actions that `apply` would accept now, in order of name.
  std::vector<std::string> applicable() const;
  /// Why `apply` would refuse the action now, with the causes. Empty if it would not.
  std::string why_not(std::string_view action) const;
  bool is_durative(std::string_view action) const;
  /// Of a durative action that starts now.
  DurationBounds duration_bounds(std::string_view action) const;
  /// Does or starts an action, or throws Error with the reason why not. If it interferes with what has just
  /// happened, epsilon passes first. A duration is needed only where the domain leaves a choice.
  void apply(std::string_view action, std::optional<double> duration = std::nullopt);
  /// Lets time pass, in which processes run, events fire, timed effects happen and actions end. Throws Error
  /// if an invariant, a constraint or the condition of an end fails on the way.
  void wait(double duration);

  /// Carries out the steps from now up to `until`, at their own times, and lets time pass until then. Throws
  /// Error if one fails, or lies in the past.
  void follow(const TimedPlan& plan, double until);

  /// The steps so far, ending now.
  TimedPlan plan() const;
  /// The course so far.
  Trace trace() const;
  /// Throws Error if no problem file would have the same plans from here on, as in the middle of most
  /// durative actions.
  SavedProblem to_problem() const;

  struct Model;
  class Course;
  const Course& course() const { return *course_; }

 private:
  std::shared_ptr<const Course> course_;
};

struct Simulation {
  Simulator state;
  /// If the plan fails on the way, and then the state is the last before that. A missed goal is no failure.
  std::optional<Verdict> failure = std::nullopt;
};

/// Carries out a plan up to a time, or to its end. The trace, if it is asked for, is that of a failure.
Simulation simulate(const Task& task, const TimedPlan& plan, std::optional<double> until = std::nullopt,
                    const ValidateOptions& options = {});

}  // namespace skua
