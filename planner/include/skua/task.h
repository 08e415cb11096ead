#pragma once

// skua's core: read a task, solve it, validate a plan, and step through the task by hand. docs/library.md is
// the guide.
//
// A task never changes, so any number of threads may use it at once. Mistakes in files, names or options
// throw skua::Error. Facts, fluents and actions are written as in PDDL, such as "(on a b)", in any case.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <skua/common.h>

namespace skua {

/// Counted from the start of the call that they are given to.
struct RunLimits {
  std::optional<std::chrono::duration<double>> time = std::nullopt;
  /// Compared with the resident memory of the whole process.
  std::optional<std::size_t> memory_bytes = std::nullopt;
  std::stop_token cancel{};
  /// Called at each check of the limits, thousands of times a second and on any thread of the call. What it
  /// throws ends the call.
  std::function<void()> on_check = nullptr;
};

/// Thrown at a limit by every call but `solve`, which returns a status.
class LimitReached : public std::runtime_error {
 public:
  LimitReached(Outcome outcome, const char* text) : runtime_error(text), outcome_(outcome) {}
  Outcome outcome() const { return outcome_; }

 private:
  Outcome outcome_;
};

/// A warning, or a fault of the model, at one place in a file.
struct Message {
  Error::Place place;
  std::string text;
  std::string shown;  ///< `FILE:LINE:COLUMN: ...`, then the line and a caret.
};

struct TimedStep {
  double time = 0;  ///< In a task without time, steps are at 1, 2, 3 and so on.
  std::string action;
  std::vector<std::string> arguments{};
  std::optional<double> duration = std::nullopt;

  /// `(action argument ...)`
  std::string text() const;
  bool operator==(const TimedStep&) const = default;
};

struct TimedPlan {
  std::vector<TimedStep> steps{};
  /// When the goal holds, which may be after a wait. Without it, the goal is tested when the last action
  /// ends.
  std::optional<double> end_time = std::nullopt;
  bool operator==(const TimedPlan&) const = default;
};

struct ReadOptions {
  bool strict = false;   ///< Warnings are errors.
  bool lenient = false;  ///< Where a slip needs a guess, make it and warn.
  RunLimits limits{};
};

class World;

/// A domain and a problem. Copies are cheap.
class Task {
 public:
  static Task from_files(const std::string& domain, const std::string& problem,
                         const ReadOptions& options = {});
  static Task from_text(std::string_view domain, std::string_view problem, const ReadOptions& options = {});
  /// For a file or a text that holds both.
  static Task from_file(const std::string& path, const ReadOptions& options = {});
  static Task from_text(std::string_view both, const ReadOptions& options = {});
  /// The world as it is now, without its wishes.
  static Task from_world(World& world);

  const std::vector<Message>& warnings() const;
  /// Whether it has durative actions, processes, events or timed effects.
  bool has_time() const;
  /// PDDL that reads back as the same task.
  std::string domain_text() const;
  std::string problem_text() const;

  /// These read the plans of most planners; docs/command-line.md lists them.
  TimedPlan plan_from_file(const std::string& path, const RunLimits& limits = {}) const;
  TimedPlan plan_from_text(std::string_view text, const RunLimits& limits = {}) const;

  struct Data;
  explicit Task(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
  const Data& data() const { return *data_; }

 private:
  std::shared_ptr<const Data> data_;
};

/// How time passes; docs/semantics.md has the rules.
struct TimeOptions {
  bool discrete = false;   ///< Euler steps of `delta`.
  double delta = 1;        ///< The grid of decisions.
  double epsilon = 0.001;  ///< The least time between interfering actions.
};

/// A state of the search, as a heuristic sees it. What cannot bear on the goal keeps its initial value.
class SearchState {
 public:
  virtual ~SearchState() = default;
  virtual bool holds(std::string_view fact) const = 0;
  /// Not a number if it has no value.
  virtual double value(std::string_view fluent) const = 0;
};

/// One of skua's by its name, or your own. With several threads, yours is called on all of them at once.
struct Heuristic {
  std::string name{};
  /// The distance to the goal, or infinity for a dead end.
  std::function<double(const SearchState&)> estimate = nullptr;
  /// Whether the automatic search should try this action before the others.
  std::function<bool(const SearchState&, const std::string& action)> prefers = nullptr;
};

std::vector<std::string> heuristic_names();

struct Statistics {
  std::size_t expanded = 0;
  std::size_t stored = 0;
  std::size_t peak_state_bytes = 0;
  std::size_t rejected_plans = 0;  ///< Found by the search and refused by the validator.
  double delta = 0;                ///< The finest step that was tried.
  std::chrono::duration<double> search_time{};
};

/// A plan that the validator has accepted.
struct Solution {
  TimedPlan plan{};
  std::optional<double> metric = std::nullopt;
  /// The time of a timed effect after the plan's end that leaves the goal false, if there is one.
  std::optional<double> goal_undone_at = std::nullopt;
  /// How often each preference is violated, if at all.
  std::map<std::string, std::size_t> violated{};
};

/// The plan that came nearest to the goal.
struct Closest {
  TimedPlan plan{};
  std::vector<std::string> unreached_goals{};  ///< The parts of the goal that do not hold after it.
  std::string explanation{};                   ///< What stands in the way of the hardest of those.
  /// Whether deciding at other times could get round that. If not, a smaller step is of no use.
  bool may_depend_on_step = true;
};

/// How a plan fares when its steps are moved at random.
struct Survival {
  struct Breakage {
    std::optional<TimedStep> step;  ///< Empty for the goal or a constraint.
    std::size_t trials = 0;
    /// Of one of those trials, as in a Verdict.
    std::string reason{};
    std::string explanation{};
  };

  std::size_t trials = 0;
  std::size_t survived = 0;
  std::vector<Breakage> breakages{};  ///< The commonest comes first.

  double share() const {
    return trials == 0 ? 1 : static_cast<double>(survived) / static_cast<double>(trials);
  }
};

/// If it is solved, the best plan found.
struct Result : Solution {
  /// A fluent that never gets a value, so that whatever reads it is blocked.
  struct Valueless {
    std::string fluent;
    std::string reader;  ///< The name of an operator, or empty for the goal or a constraint.
  };

  Outcome status = Outcome::exhausted;
  bool is_maximised = false;  ///< A higher metric is better.
  bool is_optimal = false;
  /// No better plan has its decisions at the times that the step `statistics.delta` allows, unless an action
  /// overlaps itself in it.
  bool is_optimal_at_step = false;
  /// No valid plan has a better metric. Empty if none is known.
  std::optional<double> bound;
  /// Why there may be a plan, or a better one, that the search did not find.
  std::vector<std::string> unproved_since;
  std::vector<Solution> alternatives;  ///< The other plans that were asked for, best first.
  Statistics statistics;
  /// Without a plan: the parts of the goal that held in no state. Unset if the search saw no state.
  std::optional<std::vector<std::string>> unreached_goals;
  std::vector<Valueless> valueless;  ///< Without a plan: the first few.
  std::vector<Message> warnings;
  std::optional<Closest> closest;  ///< Without a plan, unless a limit came too soon.
  /// Without a plan: the events that led to dead ends in a sample of the search, with how many.
  std::vector<std::pair<std::string, std::size_t>> fatal_events;
  /// If plans were found, but none with the slack that was asked for: how the closest one fares.
  std::optional<Survival> survival;

  explicit operator bool() const { return status == Outcome::solved; }
};

/// A plan is better by its metric; without one, by ending sooner or having fewer actions.
enum class Aim {
  /// The first plan and, if the task has a metric, a short spell of improvement. The spell is counted in
  /// work, so the plan is the same on any machine.
  good,
  first,    ///< Any plan.
  anytime,  ///< Ever better plans, until a limit is reached or none is left.
  optimal,  ///< The best plan. It chooses its own search.
};

/// The flags of `skua plan`, which docs/command-line.md explains.
struct SolveOptions {
  Search search = Search::automatic;
  Heuristic heuristic{};
  Aim aim = Aim::good;
  std::size_t plans = 1;  ///< How many distinct plans to look for, with the aim `good` or `first`.
  TimeOptions time{};
  std::optional<double> horizon = std::nullopt;
  int refinements = 6;
  unsigned threads = 0;  ///< 0 for one on each core. The plan does not depend on it.
  RunLimits limits{};

  // These are called on the thread that called `solve`.
  /// With each plan that is better than all before it.
  std::function<void(const Result&)> on_plan = nullptr;
  /// About ten times a second.
  std::function<void(const Statistics&)> on_progress = nullptr;
  /// With each phase of the run and each search that begins in it, as lines of text.
  std::function<void(const std::string&)> on_strategy = nullptr;
  /// Now and then while there is no plan, with `closest`, `fatal_events` and `warnings` as they stand.
  std::function<void(const Result&)> on_closest = nullptr;

  /// The plan must stay valid when each step is this much early or late. docs/acting.md says what is checked.
  double slack = 0;
  std::uint64_t seed = 0;  ///< For the trials of that, and for the methods of improvement.

  /// A valid plan to start from. The result is never worse.
  std::optional<TimedPlan> from = std::nullopt;
  /// New values for some of `parameters()`, by name.
  std::map<std::string, double> set{};
};

Result solve(const Task& task, const SolveOptions& options = {});

class Simulator;

/// Plans on from a state, with its running actions, the timed effects to come and what its constraints still
/// ask. A plan has only the steps that are left, at the times of the whole run, so the state can `follow` it;
/// its metric is that of the whole run too. `closest` begins with the steps so far. The rules of time are
/// the simulator's, not the options'.
Result solve(const Simulator& start, const SolveOptions& options = {});

/// A tuned number of the solver.
struct Parameter {
  std::string name;
  double default_value = 0;
  double least = 0;
  double most = 0;
  std::string help;
};

std::vector<Parameter> parameters();

/// `solve`, a little at a time: a game can call it once a frame. How the work is cut up makes no difference
/// to the result, and only the time inside its calls counts against the limit. It takes no slack.
class Solver {
 public:
  /// About a second of work.
  static constexpr std::size_t kWorkPerSecond = 100'000'000;

  explicit Solver(const Task& task, const SolveOptions& options = {});
  explicit Solver(const Simulator& start, const SolveOptions& options = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  /// Goes on for about this much work, and returns true once nothing is left to do. Grounding the task and
  /// validating a plan are not cut up, so a call that does either may take longer.
  bool advance(std::size_t work);
  /// Gives it a plan to improve, if that is better than its own. Throws Error if the plan is invalid.
  void offer(const TimedPlan& plan);
  std::optional<Solution> best() const;
  /// No valid plan has a better metric. Empty if none is known.
  std::optional<double> bound() const;
  /// As things stand. Before the end and without a plan, the status is `exhausted`.
  Result result() const;

 private:
  struct Run;
  std::unique_ptr<Run> run_;
};

/// In words, how far the plan is proved to be the best. Empty if it is not.
std::string optimality_of(const Result& result);

/// As `skua plan` prints it. With `zero_durations`, instantaneous actions get `[0.000]`.
std::string write_plan(const Task& task, const Result& result, bool zero_durations = false);
/// Any steps, with their end.
std::string write_steps(const Task& task, const TimedPlan& plan);
/// The `status` of the command's JSON.
std::string_view name(Outcome status);

/// The course of a plan, up to its end or its failure. A jump is two rows at one time.
class Trace {
 public:
  std::vector<double> times() const;
  /// For each fluent that can change, its value in each row.
  std::map<std::string, std::vector<double>> fluents() const;
  /// The same for each fact that can change.
  std::map<std::string, std::vector<bool>> facts() const;
  std::string to_csv() const;
  std::string to_svg() const;

  struct Data;
  explicit Trace(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

 private:
  std::shared_ptr<const Data> data_;
};

struct ValidateOptions {
  TimeOptions time{};
  bool records_trace = false;
  RunLimits limits{};
};

/// An action, an event or a timed effect; or a process, at the time when it carried a value over a boundary.
struct Happening {
  double time = 0;
  std::string name;
};

struct Verdict {
  bool valid = false;
  double time = 0;       ///< When the plan ends, or when it fails.
  std::string reason{};  ///< For an invalid plan: the operator, the condition that failed and its values.
  std::optional<double> metric = std::nullopt;
  std::optional<double> goal_undone_at = std::nullopt;
  /// Set if the plan leads to a state in which the model itself has no meaning, such as endless events.
  std::optional<Message> model_error = std::nullopt;
  std::optional<Trace> trace = std::nullopt;
  /// For a valid plan: how often each preference is violated, if at all.
  std::map<std::string, std::size_t> violated{};
  /// What last made the failed condition false, then what led to that, for a few links. Empty if the
  /// condition was never true, or no condition failed.
  std::vector<Happening> causes{};
  std::string explanation{};  ///< The same as a sentence, or what the condition still lacks.
  std::optional<std::size_t> failed_step = std::nullopt;  ///< If a step failed: its place in order of time.
};

Verdict validate(const Task& task, const TimedPlan& plan, const ValidateOptions& options = {});
/// Checks the steps that led to the state followed by these, with the simulator's rules of time.
Verdict validate(const Simulator& start, const TimedPlan& plan, const ValidateOptions& options = {});

/// For a plan that has failed only because its happenings are too close: a smaller epsilon that accepts it.
std::optional<double> accepting_epsilon(const Task& task, const TimedPlan& plan, const Verdict& verdict,
                                        const ValidateOptions& options = {});

struct JitterOptions {
  std::size_t trials = 200;
  std::uint64_t seed = 0;
  TimeOptions time{};
  unsigned threads = 0;  ///< 0 for one on each core. The result does not depend on it.
  RunLimits limits{};
};

/// In each trial, moves every step at random by up to `most`, never before 0, and validates the plan.
Survival jitter(const Task& task, const TimedPlan& plan, double most, const JitterOptions& options = {});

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

  /// Every action that may ever be applicable, in order of name.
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
